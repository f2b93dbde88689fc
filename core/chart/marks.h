#pragma once

#include "core/base/strings.h"
#include "core/chart/geometry.h"
#include "core/chart/paint.h"

#include <optional>
#include <string>
#include <vector>

namespace ringside {

/// What `Chart::describe` is asked about when the pointer is on a mark.
using MarkId = std::optional<std::size_t>;

struct Box {
    Area area;
    Paint fill;
    Paint outline;
    /// Ways to label it, longest first.
    Names labels;
    bool crossed = false;
    MarkId id;
};

struct Line {
    std::vector<Position> points;
    Paint colour;
    double width = 1;
    MarkId id;
};

enum class Glyph : std::uint8_t { Circle, Square, Triangle, Diamond, TriangleDown };
inline constexpr std::size_t glyphCount = 5;

struct Dot {
    Position at;
    Paint colour;
    Glyph glyph = Glyph::Circle;
    /// 0 for a dot that is only there to be pointed at.
    double radius = 4;
    bool hollow = false;
    /// Drawn beside it where there is room.
    std::string label;
    MarkId id;
};

/// Dots of one look above one another, which may be millions. Only those that can be told apart are ever made.
struct DotStack {
    /// Gives their x. Their ids count up from its own.
    Dot look;
    /// Rising.
    std::vector<double> heights;
};

/// Dots of one look, which may be millions. They rise in x, so that those in view or near the pointer are found at
/// once.
struct DotCloud {
    Dot look;
    std::vector<Position> points;
    /// One for each point.
    std::vector<std::uint32_t> ids;
};

/// The area between two lines.
struct Ribbon {
    std::vector<Position> low;
    std::vector<Position> high;
    Paint fill;
};

/// Square cells, which may be millions. The one at column X and row Y has its middle at X, Y.
struct CellGrid {
    static constexpr std::uint32_t noId = UINT32_MAX;

    std::size_t side = 0;
    /// Where cells are too small to tell apart, the first of these that any of them has is shown.
    std::vector<Paint> palette;
    /// Row after row.
    std::vector<std::uint8_t> shades;
    std::vector<std::uint32_t> ids;
};

/// The side of a text that faces its place.
enum class Anchor : std::uint8_t { Centre, Left, Bottom };

struct Label {
    Position at;
    std::string text;
    Anchor anchor = Anchor::Centre;
    bool bold = false;
    /// Where one label that has such a text finds no room, all of them show it instead.
    std::string brief;
};

/// One of the user's rules, as it lies in a panel.
struct PlacedRule {
    bool isOnX = false;
    /// Its ends are equal for a line.
    Range span;
    std::string text;
    /// Its place among `Edits::rules`.
    std::size_t edit = 0;
};

struct PlacedCallout {
    Position at;
    std::string text;
    /// Its place among `Edits::callouts`.
    std::size_t edit = 0;
};

} // namespace ringside
