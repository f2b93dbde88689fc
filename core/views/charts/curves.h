#pragma once

#include "core/views/view.h"

namespace ringside {

/// Latencies of collectives span decades.
bool isLogByDefault(const ViewResult& result);

/// A line for each series over a log axis, with the bars of `Part::Spread`.
Chart curvesChart(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
