#pragma once

#include "core/chart/chart.h"

#include <span>

namespace ringside {

/// Edits outlive their data, so a series that the chart lacks is passed over, and a place that it lacks is a warning.
void applyEdits(Chart& chart, const Edits& edits);

/// For edits that were typed, and so are meant for these charts. Throws an Error if none of them took one.
void checkEditsTaken(std::span<const Chart> charts, const Edits& typed);

/// All the names by which an edit can mean a series of the chart.
Names seriesNamesOf(const Chart& chart);

} // namespace ringside
