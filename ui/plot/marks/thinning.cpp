#include "ui/plot/marks/thinning.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <set>
#include <unordered_set>
#include <utility>

namespace ringside {
namespace {

constexpr std::size_t crowdOfDots = 3000;
constexpr std::size_t crowdOfLines = 1200;
constexpr std::ptrdiff_t crowdInAStack = 300;
/// In a crowd, hollow dots lie about this many radii apart.
constexpr double spacing = 1.4;

std::uint64_t mixed(std::initializer_list<std::int64_t> parts) {
    std::uint64_t key = 0;
    for (const std::int64_t part : parts) {
        key = (key ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15;
        key ^= key >> 29U;
    }
    return key;
}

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

/// Keeps one hollow dot of one size in each square of a frame.
class Squares {
public:
    Squares(const Frame& frame, double radius)
        : m_frame(frame), m_side(spacing * radius), m_columns(placeAlong(frame.rect.width()) + 1),
          m_kept(m_columns * (placeAlong(frame.rect.height()) + 1)) {}

    /// The dot with the highest lot stays, so that no series hides the others by coming first.
    void offer(const Dot& dot, std::uint64_t lot) {
        const QPointF place = m_frame.toPage(dot.at) - m_frame.rect.topLeft();
        const std::size_t column = placeAlong(place.x());
        const std::size_t row = placeAlong(place.y());
        auto& [kept, itsLot] = m_kept[std::min(row * m_columns + column, m_kept.size() - 1)];
        if (lot >= itsLot) {
            kept = &dot;
            itsLot = lot;
        }
    }

    void addKept(std::vector<const Dot*>& dots) const {
        std::ranges::remove_copy(std::views::keys(m_kept), std::back_inserter(dots), nullptr);
    }

private:
    std::size_t placeAlong(double length) const { return static_cast<std::size_t>(std::max(0.0, length / m_side)); }

    const Frame& m_frame;
    double m_side;
    std::size_t m_columns;
    std::vector<std::pair<const Dot*, std::uint64_t>> m_kept;
};

/// To the left, right, bottom and top.
void widen(std::array<const Dot*, 4>& outermost, const Dot& dot) {
    auto& [left, right, bottom, top] = outermost;
    left = dot.at.x() < left->at.x() ? &dot : left;
    right = dot.at.x() > right->at.x() ? &dot : right;
    bottom = dot.at.y() < bottom->at.y() ? &dot : bottom;
    top = dot.at.y() > top->at.y() ? &dot : top;
}

} // namespace

std::vector<const Dot*> dotsWorthPainting(const std::vector<Dot>& dots, const Frame& frame) {
    auto shown = dots | std::views::filter([&frame](const Dot& dot) { return dot.radius > 0 && frame.shows(dot.at); });
    if (shown.empty()) {
        return {};
    }
    const bool crowded = std::ranges::next(shown.begin(), crowdOfDots, shown.end()) != shown.end();
    std::array<const Dot*, 4> outermost{};
    outermost.fill(&shown.front());
    std::map<double, Squares> squaresByRadius;
    std::unordered_set<std::uint64_t> covered;
    std::vector<const Dot*> painted;
    for (const Dot& dot : shown) {
        widen(outermost, dot);
        if (crowded && dot.hollow) {
            squaresByRadius.try_emplace(dot.radius, frame, dot.radius)
                .first->second.offer(dot, mixed({&dot - dots.data(), 0}));
        } else if (const QPoint pixel = frame.toPage(dot.at).toPoint();
                   covered.insert(mixed({pixel.x(), pixel.y(), dot.colour.rgb(), dot.hollow ? 1 : 0})).second) {
            painted.push_back(&dot);
        }
    }
    if (crowded) {
        for (const auto& [radius, squares] : squaresByRadius) {
            squares.addKept(painted);
        }
        painted.insert(painted.end(), outermost.begin(), outermost.end());
        std::ranges::sort(painted, {}, [](const Dot* dot) { return std::pair(!dot->hollow, dot); });
        painted.erase(std::ranges::unique(painted).begin(), painted.end());
    }
    return painted;
}

std::vector<Dot> unstacked(const std::vector<DotStack>& stacks, const Frame& frame) {
    std::vector<Dot> dots;
    for (const auto& [look, heights] : stacks) {
        const auto end = std::ranges::upper_bound(heights, frame.y.range.high);
        auto next =
            frame.x.range.contains(look.at.x()) ? std::lower_bound(heights.begin(), end, frame.y.range.low) : end;
        const bool crowded = end - next > crowdInAStack;
        while (next != end) {
            Dot& dot = dots.emplace_back(look);
            dot.at.setY(*next);
            dot.id = look.id.value_or(0) + (next - heights.begin());
            if (++next != end && crowded) {
                const double apart = frame.toData(frame.toPage(dot.at) - QPointF(0, spacing * look.radius)).y();
                next = std::lower_bound(next, end - 1, apart);
            }
        }
    }
    return dots;
}

std::vector<QPointF> pointsWorthJoining(const std::vector<QPointF>& line, const Axis& across, double columns) {
    const auto isBroken = [](QPointF point) { return !isKnown(point.x()) || !isKnown(point.y()); };
    if (!std::ranges::is_sorted(line, {}, &QPointF::x) || std::ranges::any_of(line, isBroken)) {
        return line;
    }
    // One more column on each side has all that is outside.
    const auto columnOf = [&](QPointF point) {
        return std::floor(std::clamp(across.fractionOf(point.x()) * columns, -1.0, columns + 1));
    };
    std::vector<QPointF> kept;
    for (auto first = line.begin(); first != line.end();) {
        const auto end = std::upper_bound(first + 1, line.end(), columnOf(*first),
                                          [&](double column, QPointF point) { return column < columnOf(point); });
        const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &QPointF::y);
        for (const auto point : std::set{first, lowest, highest, end - 1}) {
            kept.push_back(*point);
        }
        first = end;
    }
    return kept;
}

bool isTangled(const std::vector<QPointF>& line, const Axis& up) {
    constexpr double mostHeights = 20;
    const auto heightOf = [&up](QPointF point) { return std::clamp(up.fractionOf(point.y()), 0.0, 1.0); };
    double heights = 0;
    for (std::size_t at = 1; at < line.size() && heights <= mostHeights; ++at) {
        heights += knownOr(std::abs(heightOf(line[at]) - heightOf(line[at - 1])), 0);
    }
    return heights > mostHeights;
}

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
