#include "core/views/serving/workloads.h"

#include "core/table/filter.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// Runs on one trace can differ by 40 %, and the lengths that people choose usually differ by half or more.
constexpr double widestGap = 1.45;

/// Names each cluster of lengths by its median, if there are several.
void nameClusters(const Column& measured, Rows runs, Names& lengths) {
    std::ranges::sort(runs, {}, [&measured](Row row) { return measured.number(row); });
    for (std::size_t first = 0, end = 1; end <= runs.size(); ++end) {
        if (end < runs.size() && measured.number(runs[end]) <= widestGap * measured.number(runs[end - 1])) {
            continue;
        }
        const RowSpan cluster = RowSpan(runs).subspan(first, end - first);
        const std::string name = fmt::format("≈{:.0f}", Distribution(measured.knownNumbers(cluster)).median());
        for (const Row row : cluster) {
            lengths[row] = cluster.size() < runs.size() ? name : "";
        }
        first = end;
    }
}

Names lengthsOf(const Table& serving, const std::string& column) {
    const Column& stated = serving[column];
    Names lengths(serving.rowCount());
    for (Row row = 0; row < serving.rowCount(); ++row) {
        lengths[row] = stated.at(row).toString();
    }
    if (const std::string measured = column + "_mean"; serving.has(measured)) {
        const Rows unstated = Filter::equal(column, {}).apply(serving, serving.allRows());
        for (const RowSpan runs : Groups(serving, Filter::parse(measured + ">0").apply(serving, unstated), {"model"})) {
            nameClusters(serving[measured], Rows(runs.begin(), runs.end()), lengths);
        }
    }
    return lengths;
}

} // namespace

Column workloadsOf(const Table& serving) {
    const Names inputs = lengthsOf(serving, "isl");
    const Names outputs = lengthsOf(serving, "osl");
    return computeColumn(serving.rowCount(), [&, &models = serving["model"]](Row row) {
        const std::string lengths = join(
            {inputs[row].empty() ? "" : inputs[row] + " in", outputs[row].empty() ? "" : outputs[row] + " out"}, " / ");
        return join({models.at(row).toString(), lengths}, ", ");
    });
}

} // namespace ringside
