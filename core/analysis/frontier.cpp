#include "core/analysis/frontier.h"

#include "core/analysis/metrics.h"
#include "core/data/groups.h"

#include <algorithm>

namespace ringside {

Column frontierWithin(const Table& table, const std::string& xColumn, const std::string& yColumn, const Names& rivals) {
    const Metric x = metricOf(xColumn);
    const Metric y = metricOf(yColumn);
    std::vector<std::pair<double, double>> merits;
    merits.reserve(table.rowCount());
    const Column& across = table[xColumn];
    const Column& up = table[yColumn];
    for (Row row = 0; row < table.rowCount(); ++row) {
        merits.emplace_back(x.merit(across.number(row)), y.merit(up.number(row)));
    }

    std::vector<Value> onFrontier(table.rowCount());
    for (const RowSpan group : Groups(table, rivals)) {
        Rows points;
        std::ranges::copy_if(group, std::back_inserter(points),
                             [&](Row row) { return isKnown(merits[row].first) && isKnown(merits[row].second); });
        std::ranges::sort(points, std::greater(), [&](Row row) { return merits[row]; });
        std::pair corner{unknown, -std::numeric_limits<double>::infinity()};
        for (const Row row : points) {
            if (merits[row].second > corner.second) {
                corner = merits[row];
            }
            onFrontier[row] = merits[row] == corner;
        }
    }
    return computeColumn(table.rowCount(), [&](Row row) { return onFrontier[row]; });
}

} // namespace ringside
