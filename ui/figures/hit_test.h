#pragma once

#include "ui/figures/frame.h"

#include <QPainterPath>

namespace ringside {

struct Hit {
    std::size_t id = 0;
    /// On the page, to highlight the mark by.
    QPainterPath outline;
};

/// The nearest dot within reach of a place on the page, else the nearest line, else the box under it.
std::optional<Hit> hitTest(const Panel& panel, const Frame& frame, QPointF place);

} // namespace ringside
