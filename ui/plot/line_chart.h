#pragma once

#include "ui/plot/frame.h"

class QPainter;

namespace ringside {

/// Paints one panel's axes and lines over `area`, and sets the frame's rectangle. The only user of Qt Charts.
void paintLineChart(QPainter& painter, const QRect& area, const std::vector<Line>& lines, Frame& frame);

} // namespace ringside
