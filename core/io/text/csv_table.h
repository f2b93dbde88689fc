#pragma once

#include "core/base/error.h"
#include "core/io/text/blocks.h"
#include "core/io/text/csv_header.h"

namespace ringside {

/// Costs one row, where any other Error costs the file.
class BadRow : public Error {
public:
    using Error::Error;
};

/// One record under a header. A missing column or cell reads as unknown; a malformed cell throws BadRow.
class CsvRow {
public:
    CsvRow(const CsvHeader& header, const CsvRecords& records) : m_header(header), m_records(records) {}

    bool reaches(CsvColumn column) const { return column < m_records.cells().size(); }
    std::string_view text(CsvColumn column) const {
        return reaches(column) ? m_records.cells()[column] : std::string_view();
    }
    std::string_view requiredText(CsvColumn column) const;
    /// The cell may end in one of `units`.
    double number(CsvColumn column, Spellings units = {}) const;
    /// A whole number that is not negative.
    double count(CsvColumn column) const {
        // Nearly every count is up to 15 digits and nothing else.
        const std::string_view cell = text(column);
        std::uint64_t whole = 0;
        for (const char c : cell) {
            if (!isDigit(c)) {
                return unusualCount(column);
            }
            whole = 10 * whole + static_cast<unsigned char>(c - '0');
        }
        return cell.empty() || cell.size() > 15 ? unusualCount(column)
                                                : static_cast<double>(static_cast<std::int64_t>(whole));
    }
    /// Bytes, as a count or with a unit such as KiB.
    double size(CsvColumn column) const;
    /// A whole number from 1. It may be unknown only where the file has no such column.
    double positiveCount(CsvColumn column) const {
        if (const double parsed = count(column); parsed >= 1 || column == noColumn) {
            return parsed;
        }
        reject(column, "is not a whole number from 1");
    }
    /// A number where the cell plainly is one, else its text.
    Value value(CsvColumn column) const;

    [[noreturn]] void reject(CsvColumn column, std::string_view cause) const;

private:
    double unusualCount(CsvColumn column) const;
    double parse(std::string_view cell, bool mustBeWhole) const;

    const CsvHeader& m_header;
    const CsvRecords& m_records;
};

/// Adds at most one row or marker for a record. Called from several threads, each with its own builder.
using RowConverter = std::function<void(const CsvRow&, TableBuilder&, std::vector<Marker>&)>;

/// Reads the rows under the header into `columns`, followed by the file's unclaimed columns.
Parsed readCsvTable(const Input& input, const CsvHeader& header, Kind kind, const Names& columns,
                    const RowConverter& convert);

inline constexpr const char* noLineEnd =
    "the last line has no line end; if the file was cut off, its last value is incomplete";

} // namespace ringside
