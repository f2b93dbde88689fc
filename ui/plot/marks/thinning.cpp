#include "ui/plot/marks/thinning.h"

#include "ui/plot/palette.h"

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
    left = dot.at.x < left->at.x ? &dot : left;
    right = dot.at.x > right->at.x ? &dot : right;
    bottom = dot.at.y < bottom->at.y ? &dot : bottom;
    top = dot.at.y > top->at.y ? &dot : top;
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
                   covered.insert(mixed({pixel.x(), pixel.y(), colourOf(dot.colour).rgb(), dot.hollow ? 1 : 0}))
                       .second) {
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
        auto next = frame.x.range.contains(look.at.x) ? std::lower_bound(heights.begin(), end, frame.y.range.low) : end;
        const bool crowded = end - next > crowdInAStack;
        while (next != end) {
            Dot& dot = dots.emplace_back(look);
            dot.at.y = *next;
            dot.id = look.id.value_or(0) + (next - heights.begin());
            if (++next != end && crowded) {
                const double apart = frame.toData(frame.toPage(dot.at) - QPointF(0, spacing * look.radius)).y;
                next = std::lower_bound(next, end - 1, apart);
            }
        }
    }
    return dots;
}

std::span<const Position> pointsWithin(const DotCloud& cloud, Range across) {
    return {std::ranges::lower_bound(cloud.points, across.low, {}, &Position::x),
            std::ranges::upper_bound(cloud.points, across.high, {}, &Position::x)};
}

Dot dotOf(const DotCloud& cloud, const Position& point) {
    Dot dot = cloud.look;
    dot.at = point;
    dot.id = cloud.ids[&point - cloud.points.data()];
    return dot;
}

std::vector<Dot> dotsApart(const std::vector<DotCloud>& clouds, const Frame& frame) {
    std::vector<Dot> dots;
    for (const DotCloud& cloud : clouds) {
        const std::span<const Position> points = pointsWithin(cloud, frame.x.range);
        const double side = spacing * std::max(cloud.look.radius, 2.0);
        const auto columns = static_cast<std::size_t>(frame.rect.width() / side) + 2;
        const auto rows = static_cast<std::size_t>(frame.rect.height() / side) + 2;
        std::vector<bool> taken(points.size() > crowdOfDots ? columns * rows : 0);
        for (const Position& point : points) {
            if (!frame.y.range.contains(point.y)) {
                continue;
            }
            if (!taken.empty()) {
                const QPointF square = (frame.toPage(point) - frame.rect.topLeft()) / side;
                auto isTaken = taken[static_cast<std::size_t>(std::abs(square.y())) * columns +
                                     static_cast<std::size_t>(std::abs(square.x()))];
                if (isTaken) {
                    continue;
                }
                isTaken = true;
            }
            dots.push_back(dotOf(cloud, point));
        }
    }
    return dots;
}

std::vector<Position> pointsWorthJoining(const std::vector<Position>& line, const Axis& across, double columns) {
    const auto isBroken = [](Position point) { return !isKnown(point.x) || !isKnown(point.y); };
    if (!std::ranges::is_sorted(line, {}, &Position::x) || std::ranges::any_of(line, isBroken)) {
        return line;
    }
    // One more column on each side has all that is outside.
    const auto columnOf = [&](Position point) {
        return std::floor(std::clamp(across.fractionOf(point.x) * columns, -1.0, columns + 1));
    };
    std::vector<Position> kept;
    for (auto first = line.begin(); first != line.end();) {
        const auto end = std::upper_bound(first + 1, line.end(), columnOf(*first),
                                          [&](double column, Position point) { return column < columnOf(point); });
        const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &Position::y);
        for (const auto point : std::set{first, lowest, highest, end - 1}) {
            kept.push_back(*point);
        }
        first = end;
    }
    return kept;
}

bool isTangled(const std::vector<Position>& line, const Axis& up) {
    constexpr double mostHeights = 20;
    const auto heightOf = [&up](Position point) { return std::clamp(up.fractionOf(point.y), 0.0, 1.0); };
    double heights = 0;
    for (std::size_t at = 1; at < line.size() && heights <= mostHeights; ++at) {
        heights += knownOr(std::abs(heightOf(line[at]) - heightOf(line[at - 1])), 0);
    }
    return heights > mostHeights;
}

} // namespace ringside
