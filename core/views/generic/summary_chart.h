#pragma once

#include "core/views/generic/chart_plan.h"
#include "core/views/view.h"

namespace ringside {

/// The marks of a summary, in a panel for each facet. `Part::Series` names each row's series.
Chart summaryChart(const ViewResult& result, const ChartPlan& plan, bool logAcross, bool logUp);

} // namespace ringside
