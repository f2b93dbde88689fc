#pragma once

#include "ui/figures/frame.h"

namespace ringside {

/// Those in the frame, less any that another would cover. In a crowd, a hollow dot is left out where one lies within
/// its own width; filled dots, such as a frontier's, and the outermost on each axis always stay.
std::vector<const Dot*> dotsWorthPainting(const std::vector<Dot>& dots, const Frame& frame);

/// Lines through upright axes, from back to front, each as its heights from 0 to 1.
struct Polyline {
    std::vector<double> heights;
    /// Lines of different looks do not stand in for one another.
    std::uint8_t look = 0;
};

/// Their places, in order, less those that only repeat the stretches of lines in front. The foremost line stays, and so
/// do the highest and the lowest on each axis.
std::vector<std::size_t> linesWorthDrawing(const std::vector<Polyline>& lines);

} // namespace ringside
