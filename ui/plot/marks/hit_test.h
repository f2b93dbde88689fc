#pragma once

#include "ui/plot/frame.h"

#include <QPainterPath>

namespace ringside {

struct Hit {
    std::size_t id = 0;
    /// On the page, to highlight the mark by.
    QPainterPath outline;
    /// Where the keyboard finds it.
    QPointF anchor;
};

/// The nearest dot within reach of a place on the page, else the nearest line, else the box under it.
std::optional<Hit> hitTest(const Panel& panel, const Frame& frame, QPointF place);

/// Every mark that shows and can be pointed at.
std::vector<Hit> visibleMarks(const Panel& panel, const Frame& frame);

} // namespace ringside
