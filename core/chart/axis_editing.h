#pragma once

#include "core/chart/chart.h"

namespace ringside {

/// Sets the scales and limits of the panels, and places the rules and callouts in them. What does not fit the chart
/// is added to its `refusedEdits`.
void editAxes(Chart& chart, const Edits& edits);

/// Whether the panels have numbers of one kind along that axis, so that it can take limits and a scale.
bool canRescale(const Chart& chart, bool isX);

} // namespace ringside
