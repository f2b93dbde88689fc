#pragma once

#include "core/base/error.h"
#include "core/io/text/blocks.h"
#include "core/io/text/csv_header.h"
#include "core/io/text/csv_row.h"

namespace ringside {

/// Adds at most one row, and any markers, for a record. Called from several threads, each with its own builder.
using RowConverter = std::function<void(const CsvRow&, TableBuilder&, std::vector<Marker>&)>;

/// Reads the rows under the header into `columns`, followed by the file's unclaimed columns.
Parsed readCsvTable(const Input& input, const CsvHeader& header, Kind kind, const Names& columns,
                    const RowConverter& convert);

inline constexpr const char* noLineEnd =
    "the last line has no line end; if the file was cut off, its last value is incomplete";

} // namespace ringside
