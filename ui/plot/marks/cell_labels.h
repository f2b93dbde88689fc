#pragma once

#include "ui/plot/frame.h"

class QPainter;

namespace ringside {

/// Labels the boxes of all panels alike, in the longest form and the largest size that every one has room for.
void paintCellLabels(QPainter& painter, const std::vector<Panel>& panels, const std::vector<Frame>& frames);

} // namespace ringside
