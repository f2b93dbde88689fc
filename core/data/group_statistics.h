#pragma once

#include "core/data/column.h"
#include "core/data/statistics.h"

namespace ringside {

/// Of the known numbers in each group of rows, on all cores.
std::vector<Distribution> distributionsOf(const Column& cells, std::span<const RowSpan> groups);

} // namespace ringside
