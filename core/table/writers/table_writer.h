#pragma once

#include "core/table/table.h"

#include <iosfwd>

namespace ringside {

enum class TableFormat : std::uint8_t { Csv, Markdown, Latex };

/// From "csv", "markdown" or "latex", or a suffix such as "md". Throws an Error that lists the formats.
TableFormat tableFormatNamed(std::string_view name);

/// CSV is for programs, and has every digit. The others are for readers, and have six.
void writeTable(const Table& table, TableFormat format, std::ostream& out);
std::string tableText(const Table& table, TableFormat format);

} // namespace ringside
