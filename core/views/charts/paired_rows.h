#pragma once

#include "core/views/view.h"

namespace ringside {

/// The hover text of a pair, which these columns name.
Names describeChange(const ViewResult& result, const Names& naming, std::size_t row);
Paint verdictColour(std::string_view verdict);

/// The two sides of a comparison above one another, for the pairs that changed most.
Chart pairedRowsChart(const ViewResult& result, const ViewSpec& spec);

} // namespace ringside
