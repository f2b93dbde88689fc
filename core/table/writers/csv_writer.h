#pragma once

#include "core/table/table.h"

#include <iosfwd>

namespace ringside {

/// Numbers in full precision, unknowns empty. Text that a spreadsheet would run as a formula gets a leading apostrophe.
void writeCsv(const Table& table, std::ostream& out);

} // namespace ringside
