#pragma once

#include "core/chart/chart.h"

#include <QPolygonF>
#include <QRectF>

namespace ringside {

/// Where a panel's data lies on the page. It cuts marks to its edges itself, because Qt 6.4 writes no clipping to SVG.
struct Frame {
    QRectF rect;
    /// The panel's axes, with the ranges that are shown.
    Axis x;
    Axis y;

    QPointF toPage(Position data) const;
    Position toData(QPointF place) const;
    /// The part inside the frame, which may be empty.
    QRectF toPage(const Area& data) const;
    /// The stretches inside the frame.
    std::vector<QPolygonF> toPage(const std::vector<Position>& line) const;
    bool shows(Position data) const { return x.range.contains(data.x) && y.range.contains(data.y); }
};

} // namespace ringside
