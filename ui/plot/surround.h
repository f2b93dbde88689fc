#pragma once

#include "core/chart/chart.h"
#include "ui/plot/spot.h"

#include <QRectF>

class QPainter;

namespace ringside {

/// Paints the title, finding, legend and notes, and returns what is left of the page.
QRectF paintSurround(QPainter& painter, const Chart& chart, QRectF page, Spots& spots);

/// What `paintSurround` would leave.
QRectF roomWithinSurround(const Chart& chart, const QRectF& page);

/// The width that `paintColourBar` needs.
double colourBarWidth(const ColourBar& bar);
/// Made of shapes, so that it stays sharp in a vector file.
void paintColourBar(QPainter& painter, const ColourBar& bar, const QRectF& area);

/// Paints them once for all panels, and returns what is left of the area.
QRectF paintAxisTitles(QPainter& painter, const Panel& panel, QRectF area, Spots& spots);
/// A long title starts up to `spare` to the left of the strip.
void paintPanelTitle(QPainter& painter, const Panel& panel, QRectF strip, double spare);

} // namespace ringside
