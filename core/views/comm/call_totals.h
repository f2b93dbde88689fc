#pragma once

#include "core/base/message.h"
#include "core/views/subject.h"

namespace ringside {

/// What some rows of a comm log add up to. A row of a summary stands for many calls.
struct CallTotal {
    /// The first of the rows, if there are any.
    Row row = UINT32_MAX;
    double count = 0;
    double totalUs = 0;
};

CallTotal totalOf(const Table& table, const RowSet& calls, Messages& notes);
/// The same for a short list of calls among many.
CallTotal totalOfListed(const Table& table, RowSpan calls, Messages& notes);

/// For each value that the calls have in the columns, in order.
std::vector<CallTotal> totalsBy(const Names& columns, const Subject& subject, const RowSet& calls, Messages& notes);

/// By falling time.
void sortByTime(std::vector<CallTotal>& totals);

} // namespace ringside
