#pragma once

#include "core/views/view.h"

namespace ringside {

/// A box for each row of a result of `Boxes`, with its outliers.
Chart boxplotChart(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
