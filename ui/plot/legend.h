#pragma once

#include "core/chart/chart.h"
#include "ui/plot/spot.h"

class QPainter;

namespace ringside {

/// Paints the chart's legend at its place on the page, and takes that room from it.
void paintLegend(QPainter& painter, const Chart& chart, QRectF& page, Spots& spots);

} // namespace ringside
