#pragma once

#include "ui/figures/scene.h"

class QPainter;

namespace ringside {

/// Paints the title, finding, legend and notes, and returns what is left of the page.
QRectF paintSurround(QPainter& painter, const Scene& scene, QRectF page);

/// The width that `paintColourBar` needs.
double colourBarWidth(const ColourBar& bar);
/// Made of shapes, so that it stays sharp in a vector file.
void paintColourBar(QPainter& painter, const ColourBar& bar, const QRectF& area);

void paintPanelTitle(QPainter& painter, const Panel& panel, const QRectF& strip);

} // namespace ringside
