#include "core/views/serving/frontier.h"

#include "core/table/groups.h"
#include "core/views/common/metrics.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr double lowest = -std::numeric_limits<double>::infinity();

/// For each row. More is better on both axes.
struct Merits {
    std::vector<double> x;
    std::vector<double> y;
};

std::vector<double> meritsOf(const Table& table, const std::string& column) {
    std::vector<double> merits = table[column].numbers(table.allRows());
    std::ranges::transform(merits, merits.begin(),
                           [metric = metricOf(column)](double value) { return metric.merit(value); });
    return merits;
}

/// Leaves out most of a crowd without sorting it: the points that one in a strip further right beats.
void dropPlainlyBeaten(Rows& points, const Merits& merits) {
    constexpr std::size_t strips = 512;
    if (points.size() < strips) {
        return;
    }
    const auto [leftmost, rightmost] = std::ranges::minmax(points, {}, [&merits](Row row) { return merits.x[row]; });
    const double left = merits.x[leftmost];
    const double scale = static_cast<double>(strips - 1) / (merits.x[rightmost] - left);
    if (!std::isnormal(scale)) {
        return;
    }
    const auto stripOf = [&](Row row) { return static_cast<std::size_t>((merits.x[row] - left) * scale); };
    std::vector<double> highestFrom(strips + 1, lowest);
    for (const Row row : points) {
        highestFrom[stripOf(row)] = std::max(highestFrom[stripOf(row)], merits.y[row]);
    }
    for (std::size_t strip = strips; strip-- > 0;) {
        highestFrom[strip] = std::max(highestFrom[strip], highestFrom[strip + 1]);
    }
    std::erase_if(points, [&](Row row) { return merits.y[row] <= highestFrom[stripOf(row) + 1]; });
}

/// Equal points do not beat one another.
Rows unbeatenOf(Rows points, const Merits& merits) {
    dropPlainlyBeaten(points, merits);
    std::ranges::sort(points, std::greater(), [&merits](Row row) { return std::pair(merits.x[row], merits.y[row]); });
    Rows unbeaten;
    std::pair corner{unknown, lowest};
    for (const Row row : points) {
        const std::pair point{merits.x[row], merits.y[row]};
        corner = point.second > corner.second ? point : corner;
        if (point == corner) {
            unbeaten.push_back(row);
        }
    }
    return unbeaten;
}

} // namespace

Column frontierWithin(const Table& table, const std::string& xColumn, const std::string& yColumn, const Names& rivals) {
    const Merits merits{meritsOf(table, xColumn), meritsOf(table, yColumn)};
    const auto hasPlace = [&merits](Row row) { return isKnown(merits.x[row]) && isKnown(merits.y[row]); };
    std::vector<bool> unbeaten(table.rowCount());
    for (const RowSpan group : Groups(table, rivals)) {
        Rows points;
        std::ranges::copy_if(group, std::back_inserter(points), hasPlace);
        for (const Row row : unbeatenOf(std::move(points), merits)) {
            unbeaten[row] = true;
        }
    }
    return computeColumn(table.rowCount(), [&](Row row) {
        const std::string_view flag = unbeaten[row] ? "true" : "false";
        return hasPlace(row) ? flag : std::string_view();
    });
}

} // namespace ringside
