#pragma once

#include "core/chart/chart.h"
#include "core/table/table.h"

#include <array>

namespace ringside {

enum class Mark : std::uint8_t { Line, Point, Bar, Box, Cell };

/// The columns that place a layer's marks. Those that its mark has no use for stay empty.
struct Channels {
    std::string x;
    std::string y;
    /// Where a bar ends across, on an axis of numbers.
    std::string xEnd;
    /// What colours and labels a cell.
    std::string value;
    /// The ends of a box and of its whiskers, from the lowest up. `y` is its median.
    std::array<std::string, 4> box;
};

/// A mark of one kind for each of some rows. A mark's id is its row.
struct Layer {
    Mark mark = Mark::Point;
    Table data;
    RowSpan rows;
    Channels channels;
    Paint colour = paints::blue;
    Glyph glyph = Glyph::Circle;
    /// The part of a cell's width that a bar or a box takes, from the cell's middle.
    Range band{-0.4, 0.4};
    /// For cells.
    ColourBar scale;
};

/// A cell for each value. They must be in order.
Axis cellAxis(const Field& field, std::vector<Value> values);
/// With some room around the numbers. A linear one reaches 0 only if `fromZero`, or if they come near it.
Axis numberAxis(const Field& field, Range numbers, bool log, bool fromZero);

/// Places the marks along the panel's axes. Every row must have a place on both.
void addLayer(Panel& panel, const Layer& layer);

/// A number for a cell: in full, and in at most four characters.
Names cellNumber(double number);

} // namespace ringside
