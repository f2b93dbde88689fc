#pragma once

#include "core/views/view.h"

namespace ringside {

Option axesOption();
Option invertOption();

/// A line for each row through the result's axes, coloured by its `y`. The table needs `place`.
Chart parallelChart(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
