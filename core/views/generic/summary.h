#pragma once

#include "core/views/generic/chart_plan.h"

namespace ringside {

/// A row for each mark: the plan's columns under their own names, then `count`, then what the mark needs. Adds
/// notes on the rows that it leaves out or pools.
Table summarise(const Subject& subject, const ChartPlan& chart, bool logBins, Messages& notes);

/// The name under which a summary holds a column of its own, such as `count`. It gives way to the user's names.
std::string summaryColumn(std::string name, const ChartPlan& chart);

} // namespace ringside
