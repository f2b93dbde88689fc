#pragma once

#include "core/views/view.h"

namespace ringside {

/// A small figure of each strategy at one point, fastest on top, from that point's boxplot. It needs a box.
Chart pointChart(const ViewResult& boxplot);

} // namespace ringside
