#pragma once

#include "core/chart/chart.h"

#include <QRectF>

namespace ringside {

/// Where each panel goes, with its axes: in rows, wrapped so that the panels can be largest at the shape that suits
/// them.
std::vector<QRectF> layOutPanels(const Chart& chart, const QRectF& area);

/// The room in which every panel has its natural size.
QSizeF naturalPanelsSize(const Chart& chart);
/// The height that the panels look best in at that width, where they wrap before they shrink far.
double naturalPanelsHeight(const Chart& chart, double width);
/// The height that the panels need to stay legible, and the most that they can use.
double leastPanelsHeight(const Chart& chart, double width);
double tallestPanels(const Chart& chart, QSizeF area);

} // namespace ringside
