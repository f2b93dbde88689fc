#pragma once

#include "ui/plot/frame.h"

#include <span>

namespace ringside {

/// Those in the frame, less any that another would cover. In a crowd, a hollow dot is left out where one lies within
/// its own width; filled dots, such as a frontier's, always stay and come last, and the outermost on each axis stay
/// too.
std::vector<const Dot*> dotsWorthPainting(const std::vector<Dot>& dots, const Frame& frame);

/// The dots of the stacks in the frame. Of a crowded stack, its lowest and highest and those between that lie apart.
std::vector<Dot> unstacked(const std::vector<DotStack>& stacks, const Frame& frame);

/// Those whose x is in the range.
std::span<const Position> pointsWithin(const DotCloud& cloud, Range across);
/// The point must be one of the cloud's own, and no copy.
Dot dotOf(const DotCloud& cloud, const Position& point);
/// The dots of the clouds in the frame. Of a crowded cloud, one in each square about as wide as a dot.
std::vector<Dot> dotsApart(const std::vector<DotCloud>& clouds, const Frame& frame);

/// Of a line that runs from left to right, the first, lowest, highest and last point in each of so many columns of the
/// frame. Where a column is a pixel, they cover what all the points would. Any other line stays whole.
std::vector<Position> pointsWorthJoining(const std::vector<Position>& line, const Axis& across, double columns);

/// Whether a line swings up and down so often that it shows as a band, whose edges gain nothing from smoothing.
bool isTangled(const std::vector<Position>& line, const Axis& up);

} // namespace ringside
