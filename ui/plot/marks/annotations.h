#pragma once

#include "ui/plot/frame.h"
#include "ui/plot/spot.h"

class QPainter;

namespace ringside {

/// Paints the user's rules and callouts over the panel's marks.
void paintAnnotations(QPainter& painter, const Panel& panel, const Frame& frame, Spots& spots);

} // namespace ringside
