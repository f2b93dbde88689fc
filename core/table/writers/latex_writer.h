#pragma once

#include "core/table/table.h"

#include <ostream>

namespace ringside {

/// One `tabular` if that fits a page of LaTeX's `article`. A larger table becomes several, which need no package.
void writeLatex(const Table& table, std::ostream& out);

} // namespace ringside
