#pragma once

#include "core/base/message.h"
#include "core/sweep/plan/plan.h"
#include "core/views/view_spec.h"

namespace ringside {

/// A sweep of the collectives, rank counts and sizes in which the logs spend most of their time. Throws an Error if
/// they have none that a sweep measures.
Plan planLikeLog(const Datasets& datasets, const ViewSpec& spec, Messages& notes, const Names& dtypes = Plan().dtypes);

} // namespace ringside
