#pragma once

#include "core/table/row_set.h"

namespace ringside {

/// Sorts the numbers, with unknown ones last, and each row with its number. Rows with equal numbers rise.
void sortTogether(std::span<double> numbers, std::span<Row> rows);

} // namespace ringside
