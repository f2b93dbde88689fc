#include "core/analysis/frontier.h"

#include "core/analysis/metrics.h"
#include "core/data/groups.h"
#include "core/data/sorting.h"

#include <algorithm>

namespace ringside {

Column frontierWithin(const Table& table, const std::string& xColumn, const std::string& yColumn, const Names& rivals) {
    const Metric x = metricOf(xColumn);
    const Metric y = metricOf(yColumn);
    const Rows all = table.allRows();
    const std::vector<double> across = table[xColumn].numbers(all);
    const std::vector<double> up = table[yColumn].numbers(all);

    // Empty for a point that has no place.
    std::vector<std::string_view> onFrontier(table.rowCount());
    for (const RowSpan group : Groups(table, all, rivals)) {
        Rows points;
        std::ranges::copy_if(group, std::back_inserter(points),
                             [&](Row row) { return isKnown(across[row]) && isKnown(up[row]); });
        std::vector<double> lag(points.size());
        std::ranges::transform(points, lag.begin(), [&](Row row) { return -x.merit(across[row]); });
        sortTogether(lag, points);
        const auto height = [&](Row row) { return y.merit(up[row]); };
        double highest = -std::numeric_limits<double>::infinity();
        for (std::size_t first = 0, end = 1; end <= points.size(); ++end) {
            if (end < points.size() && lag[end] == lag[first]) {
                continue;
            }
            const RowSpan level = RowSpan(points).subspan(first, end - first);
            const double top = height(std::ranges::max(level, {}, height));
            for (const Row row : level) {
                onFrontier[row] = top > highest && height(row) == top ? "true" : "false";
            }
            highest = std::max(highest, top);
            first = end;
        }
    }
    return computeColumn(table.rowCount(), [&](Row row) { return onFrontier[row]; });
}

} // namespace ringside
