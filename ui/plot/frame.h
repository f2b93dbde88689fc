#pragma once

#include "ui/plot/scene.h"

#include <QPolygonF>

namespace ringside {

/// Where a panel's data lies on the page. It cuts marks to its edges itself, because Qt 6.4 writes no clipping to SVG.
struct Frame {
    QRectF rect;
    /// The panel's axes, with the ranges that are shown.
    Axis x;
    Axis y;

    QPointF toPage(QPointF data) const;
    QPointF toData(QPointF place) const;
    /// The part inside the frame, which may be empty.
    QRectF toPage(const QRectF& data) const;
    /// The stretches inside the frame.
    std::vector<QPolygonF> toPage(const std::vector<QPointF>& line) const;
    bool shows(QPointF data) const { return x.range.contains(data.x()) && y.range.contains(data.y()); }
};

} // namespace ringside
