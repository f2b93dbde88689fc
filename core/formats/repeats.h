#pragma once

#include "core/table/dataset.h"

namespace ringside {

/// Keeps each measurement once. A dataset is left out if it is the same file again, if another lists it in
/// `Repeats::inFiles`, or if it is a packed copy of another; a row is, if its key is in a dataset of lower
/// `Repeats::rank`. Those left out become null, so that the others keep their places.
void dropRepeats(Datasets& datasets);

/// The `Repeats::rank` of serving runs that were printed with two decimals, or summed up from another tool's run. Each
/// gives way to a saved run that rounds to the same.
inline constexpr int roundedRunsRank = 10;

/// The `Repeats::rank` of a table from a workbook or a Parquet file. It gives way to another file with the same rows.
inline constexpr int convertedTableRank = 11;

} // namespace ringside
