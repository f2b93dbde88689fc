#include "ui/figures/thinning.h"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

namespace ringside {
namespace {

constexpr std::size_t crowdOfDots = 3000;
constexpr std::size_t crowdOfLines = 1200;

std::uint64_t mixed(std::initializer_list<std::int64_t> parts) {
    std::uint64_t key = 0;
    for (const std::int64_t part : parts) {
        key = (key ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15;
        key ^= key >> 29U;
    }
    return key;
}

/// Marks each line that has a stretch between two levels which no line in front of it has.
void markDistinct(const std::vector<Polyline>& lines, double levels, std::vector<bool>& kept) {
    const auto levelOf = [levels](double height) { return static_cast<std::int64_t>(knownOr(height, -1) * levels); };
    std::unordered_set<std::uint64_t> drawn;
    for (std::size_t at = lines.size(); at-- > 0;) {
        const std::vector<double>& heights = lines[at].heights;
        for (std::size_t axis = 0; axis < heights.size(); ++axis) {
            const std::int64_t from = axis == 0 ? 0 : levelOf(heights[axis - 1]);
            if (drawn.insert(mixed({lines[at].look, static_cast<std::int64_t>(axis), from, levelOf(heights[axis])}))
                    .second) {
                kept[at] = true;
            }
        }
    }
}

void markExtremes(const std::vector<Polyline>& lines, std::vector<bool>& kept) {
    for (std::size_t axis = 0; axis < lines.front().heights.size(); ++axis) {
        for (const double sign : {-1.0, 1.0}) {
            const auto reach = [&](const Polyline& line) { return knownOr(sign * line.heights[axis], -2); };
            kept[std::ranges::max_element(lines, {}, reach) - lines.begin()] = true;
        }
    }
}

} // namespace

std::vector<const Dot*> dotsWorthPainting(const std::vector<Dot>& dots, const Frame& frame) {
    std::vector<const Dot*> shown;
    for (const Dot& dot : dots) {
        if (dot.radius > 0 && frame.shows(dot.at)) {
            shown.push_back(&dot);
        }
    }
    const bool crowded = shown.size() > crowdOfDots;
    std::set<const Dot*> outermost;
    if (crowded) {
        const auto [left, right] = std::ranges::minmax(shown, {}, [](const Dot* dot) { return dot->at.x(); });
        const auto [bottom, top] = std::ranges::minmax(shown, {}, [](const Dot* dot) { return dot->at.y(); });
        outermost = {left, right, bottom, top};
    }
    std::unordered_set<std::uint64_t> covered;
    std::erase_if(shown, [&](const Dot* dot) {
        const bool coarse = crowded && dot->hollow;
        const QPointF cell = frame.toPage(dot->at) / (coarse ? 1.4 * dot->radius : 1);
        return !covered
                    .insert(mixed(
                        {qRound(cell.x()), qRound(cell.y()), coarse ? 0 : dot->colour.rgb(), dot->hollow ? 1 : 0}))
                    .second &&
               !outermost.contains(dot);
    });
    return shown;
}

std::vector<std::size_t> linesWorthDrawing(const std::vector<Polyline>& lines) {
    constexpr int finestLevels = 64;
    constexpr int coarsestLevels = 8;
    std::vector<bool> kept(lines.size(), true);
    for (int levels = finestLevels;
         levels >= coarsestLevels && std::cmp_greater(std::count(kept.begin(), kept.end(), true), crowdOfLines);
         levels /= 2) {
        kept.assign(lines.size(), false);
        markDistinct(lines, levels, kept);
        markExtremes(lines, kept);
    }
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < kept.size(); ++at) {
        if (kept[at]) {
            places.push_back(at);
        }
    }
    return places;
}

} // namespace ringside
