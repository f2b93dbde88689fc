#pragma once

#include "core/data/table.h"
#include "core/sweep/tuning_rules.h"

namespace ringside {

/// The tuned points of one collective as ranges. Each ends at the last size at which its strategy was chosen; the first
/// starts at 0, and the last has no end.
TuningRules sizeRangesOf(const Table& points, RowSpan rows, Names& notes);

} // namespace ringside
