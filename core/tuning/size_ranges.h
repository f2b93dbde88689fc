#pragma once

#include "core/base/message.h"
#include "core/sweep/plan/tuning_rules.h"
#include "core/table/table.h"

namespace ringside {

/// The tuned points of one collective as ranges. Each ends at the last size at which its strategy was chosen; the first
/// starts at 0, and the last has no end.
TuningRules sizeRangesOf(const Table& points, RowSpan rows, Messages& notes);

} // namespace ringside
