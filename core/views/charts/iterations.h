#pragma once

#include "core/views/view.h"

namespace ringside {

/// From the columns `iteration`, `time_us`, `comm_us` and `warmup`. The statistics leave out warm-up. `counted` is what
/// the finding calls a row.
ViewResult summariseIterations(Table table, std::string_view counted = "iteration");

/// Draws the column that is the result's `y`: `time_us`, or `tok_s_gpu`.
Chart drawIterations(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
