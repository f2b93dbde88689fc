#pragma once

#include "ui/plot/frame.h"

namespace ringside {

/// Those in the frame, less any that another would cover. In a crowd, a hollow dot is left out where one lies within
/// its own width; filled dots, such as a frontier's, always stay and come last, and the outermost on each axis stay
/// too.
std::vector<const Dot*> dotsWorthPainting(const std::vector<Dot>& dots, const Frame& frame);

/// The dots of the stacks in the frame. Of a crowded stack, its lowest and highest and those between that lie apart.
std::vector<Dot> unstacked(const std::vector<DotStack>& stacks, const Frame& frame);

/// Of a line that runs from left to right, the first, lowest, highest and last point in each of so many columns of the
/// frame. Where a column is a pixel, they cover what all the points would. Any other line stays whole.
std::vector<QPointF> pointsWorthJoining(const std::vector<QPointF>& line, const Axis& across, double columns);

/// Whether a line swings up and down so often that it shows as a band, whose edges gain nothing from smoothing.
bool isTangled(const std::vector<QPointF>& line, const Axis& up);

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
