#include "core/chart/polylines.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

namespace ringside {

namespace {

constexpr std::size_t crowdOfLines = 1200;

/// Those of the lines at `places` that reach the axis by a stretch between two levels which no line in front has.
std::vector<std::size_t> distinctAt(std::size_t axis, const Polylines& lines, const std::vector<std::size_t>& places,
                                    std::size_t levels) {
    // From 1, and 0 for a line that passes the axis by.
    const auto levelOf = [top = static_cast<double>(levels)](double height) {
        return isKnown(height) ? static_cast<int>(std::clamp(height, 0.0, 1.0) * top) + 1 : 0;
    };
    const std::vector<double>& from = lines.heights[std::max<std::size_t>(axis, 1) - 1];
    const std::vector<double>& to = lines.heights[axis];
    const std::size_t levelCount = levels + 2;
    std::vector<std::uint8_t> drawn(2 * levelCount * levelCount);
    std::vector<std::size_t> distinct;
    for (const std::size_t line : std::views::reverse(places)) {
        const std::size_t stretch = levelOf(from[line]) * levelCount + levelOf(to[line]);
        if (std::exchange(drawn[2 * stretch + (lines.selected[line] ? 1 : 0)], 1) == 0) {
            distinct.push_back(line);
        }
    }
    return distinct;
}

/// The foremost of the lowest, and of the highest.
std::array<std::size_t, 2> extremesOf(const std::vector<double>& heights, const std::vector<std::size_t>& places) {
    std::pair lowest{2.0, places.back()};
    std::pair highest{-1.0, places.back()};
    for (const std::size_t line : std::views::reverse(places)) {
        if (heights[line] < lowest.first) {
            lowest = {heights[line], line};
        }
        if (heights[line] > highest.first) {
            highest = {heights[line], line};
        }
    }
    return {lowest.second, highest.second};
}

} // namespace

std::vector<std::size_t> linesWorthDrawing(const Polylines& lines) {
    constexpr std::size_t finestLevels = 64;
    constexpr std::size_t coarsestLevels = 8;
    std::vector<std::size_t> places(lines.selected.size());
    std::iota(places.begin(), places.end(), 0);
    // What coarse levels keep, fine ones have kept too, so each round needs only the lines that are left.
    for (std::size_t levels = finestLevels; levels >= coarsestLevels && places.size() > crowdOfLines; levels /= 2) {
        std::vector<std::vector<std::size_t>> keptByAxis(lines.heights.size());
        const auto keep = [&](std::size_t axis) {
            keptByAxis[axis] = distinctAt(axis, lines, places, levels);
            std::ranges::copy(extremesOf(lines.heights[axis], places), std::back_inserter(keptByAxis[axis]));
        };
        forEachInParallel(keptByAxis.size(), keep, threadsFor(keptByAxis.size() * places.size()));
        auto kept = std::views::join(keptByAxis);
        const std::set<std::size_t> ordered(kept.begin(), kept.end());
        places.assign(ordered.begin(), ordered.end());
    }
    return places;
}

} // namespace ringside
