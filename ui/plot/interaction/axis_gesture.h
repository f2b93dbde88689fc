#pragma once

#include "core/table/filter.h"
#include "ui/plot/frame.h"

namespace ringside {

/// A drag in parallel coordinates: along an axis it brushes, and from an axis's title it moves that axis.
struct AxisGesture {
    std::size_t axis = 0;
    bool onTitle = false;
    QPointF start;

    /// Nothing unless the place is on an axis or its title.
    static std::optional<AxisGesture> at(QPointF place, const Chart& chart, const Frame& frame);

    /// What to draw while the pointer is at `place`.
    QRectF preview(QPointF place, const Frame& frame) const;
    /// The conditions on the axis's column that the stretch up to `place` stands for.
    std::vector<Filter> brush(QPointF place, const Chart& chart, const Frame& frame) const;
    /// The place among the axes that is nearest.
    static std::size_t nearestAxis(QPointF place, const Chart& chart, const Frame& frame);
};

} // namespace ringside
