#pragma once

#include "core/table/dataset.h"

namespace ringside {

/// One of our columns that a column of any table can be mapped to.
struct Mappable {
    enum class Type : std::uint8_t { Text, Count, Size, Number, Rate, Time };

    std::string column;
    Type type = Type::Number;
    /// A row needs one of the columns that have this.
    bool isResult = false;

    /// The names that it goes by in a mapping: for a time, one for each unit, as in `time_ms`.
    Names spellings() const;
    /// The spelling that a header already is, but for case and punctuation; else empty.
    std::string spellingOf(std::string_view header) const;
    /// The spelling for the unit that a header such as "Latency (ms)" ends in; else empty.
    std::string spellingInUnitOf(std::string_view header) const;
    /// What brings a value under that spelling into the column's own unit.
    double factorOf(std::string_view spelling) const;
};

/// The last word of a header such as "Size (MB)" or "time_ms", in lower case.
std::string unitInHeader(std::string_view header);

const std::vector<Mappable>& mappableColumns(Kind kind);

/// In words, what a kind needs beyond the columns that are mapped; empty if nothing.
std::string missingColumns(Kind kind, const Names& mapped);

} // namespace ringside
