#pragma once

#include "core/table/column.h"
#include "core/table/statistics/distribution.h"

namespace ringside {

/// Of the known numbers in each group of rows, on all cores.
std::vector<Distribution> distributionsOf(const Column& cells, std::span<const RowSpan> groups);

} // namespace ringside
