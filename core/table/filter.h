#pragma once

#include "core/table/table.h"

namespace ringside {

/// A condition on one column. An unknown cell equals only an empty value, and is neither less nor greater than any.
struct Filter {
    enum class Test : std::uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

    std::string column;
    Test test = Test::Equal;
    Names values;

    /// From "strategy=NCCL,AUTO" or "bytes>=64KiB". Throws an Error on anything else.
    static Filter parse(std::string_view text);
    static Filter equal(std::string column, const Value& value) {
        return {std::move(column), Test::Equal, {value.toString()}};
    }

    /// As it would be typed.
    std::string toString() const;
    Rows apply(const Table& table, RowSpan rows) const;
    RowSet narrow(const Table& table, const RowSet& rows) const;

    bool operator==(const Filter&) const = default;
};

/// Those of the rows that meet all the conditions on columns that the table has.
RowSet passingRows(const Table& table, RowSet rows, const std::vector<Filter>& conditions);

} // namespace ringside
