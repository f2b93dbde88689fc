#pragma once

#include "core/table/table.h"

namespace ringside {

/// The place of each valid row within its slice, from 1 for the best. Equal rows share a place.
Column placesOf(const Table& runs, const RowSet& valid, const Names& slices, const Field& metric);
/// The columns beyond the `settled` ones that would make an axis of parallel coordinates.
Names possibleAxes(const Table& runs, const RowSet& ranked, const Names& settled);

} // namespace ringside
