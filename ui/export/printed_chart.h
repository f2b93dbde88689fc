#pragma once

#include "core/chart/chart.h"
#include "core/report/figure_options.h"
#include "core/views/views.h"

namespace ringside {

/// With the user's title, labels and style, and without remedies or what they hid. Any thread may call it.
Chart printedChart(const Analysis& analysis, const FigureOptions& options);

} // namespace ringside
