#pragma once

#include <cstddef>
#include <vector>

namespace ringside {

/// Lines through upright axes, from back to front.
struct Polylines {
    /// For each axis, the height of each line on it: from 0 to 1, or unknown.
    std::vector<std::vector<double>> heights;
    /// A line that is selected and one that is not never stand in for one another.
    std::vector<bool> selected;
};

/// Their places, in order, less those that only repeat the stretches of lines in front. The foremost line stays, and so
/// do the highest and the lowest on each axis.
std::vector<std::size_t> linesWorthDrawing(const Polylines& lines);

} // namespace ringside
