#pragma once

#include "ui/plot/scene.h"

namespace ringside {

/// Where each panel goes, with its axes: in rows, wrapped so that the panels can be largest at the shape that suits
/// them.
std::vector<QRectF> layOutPanels(const Scene& scene, const QRectF& area);

/// The room in which every panel has its natural size.
QSizeF naturalPanelsSize(const Scene& scene);
/// The height that the panels look best in at that width, where they wrap before they shrink far.
double naturalPanelsHeight(const Scene& scene, double width);
/// The height that the panels need to stay legible, and the most that they can use.
double leastPanelsHeight(const Scene& scene, double width);
double tallestPanels(const Scene& scene, QSizeF area);

} // namespace ringside
