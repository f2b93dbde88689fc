#pragma once

#include <cstddef>
#include <map>

namespace ringside {

struct Range {
    double low = 0;
    double high = 1;

    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const Range&) const = default;
};

/// The part of a panel that is shown, in the units of its axes. Cells and boxes are numbered from 0.
struct Viewport {
    Range x;
    Range y;

    bool operator==(const Viewport&) const = default;
};

/// By panel, from 1. The entry for `everyPanel` serves those that have none.
using Zoom = std::map<std::size_t, Viewport>;
inline constexpr std::size_t everyPanel = 0;

/// In the units of a panel's axes.
struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

/// A rectangle in the units of a panel's axes.
struct Area {
    static Area between(Position corner, Position opposite) { return {corner, opposite}; }
    static Area sized(double x, double y, double width, double height) { return {{x, y}, {x + width, y + height}}; }

    Position corner;
    Position opposite;
};

/// In layout units, which are pixels on a plain screen.
struct Size {
    double width = 0;
    double height = 0;
};

} // namespace ringside
