#pragma once

#include "core/views/views.h"

namespace ringside {

/// Rows that the user points at, as conditions on their columns, so that it outlives a reload.
struct Selection {
    Kind kind = Kind::Plain;
    std::vector<Filter> conditions;

    bool empty() const { return conditions.empty(); }
    /// "tokens 8 · hidden 4,096"
    std::string describe() const;
    bool operator==(const Selection&) const = default;
};

/// "strategy is not NCCL, AUTO" or "message size ≥ 64 KiB".
std::string describeFilter(const Filter& filter);
/// Of conditions as an option holds them, with commas between: "request latency < 500 ms and GPUs ≤ 8".
std::string describeConditions(const std::string& conditions);

/// Of the rows behind a row of the result.
Selection selectionOfMark(const Analysis& analysis, Row mark);
/// The rows of the slice that are selected; all of them if nothing of their kind is.
RowSet selectedRows(const Analysis& analysis, const Selection& selection);
/// The rows of the result that have a selected row behind them; none if nothing is selected.
Rows selectedMarks(const Analysis& analysis, const Selection& selection);

} // namespace ringside
