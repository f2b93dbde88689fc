#pragma once

#include "core/base/message.h"
#include "core/views/view.h"

// What the views of comm logs share.
namespace ringside {

/// Of each log, the selected training calls where it has any, else all that are selected.
RowSet trainingCalls(const Subject& subject, Messages& notes);

/// The `trainingCalls` of each log that has any.
std::vector<RowSet> callsOfEachLog(const Subject& subject, Messages& notes);

/// How many leading iterations took over twice the median.
std::size_t warmUpIterations(const Dataset& log);

/// Some calls of one log, less warm-up. Adding up several ranks would count each collective several times, so the
/// lowest stands for all.
RowSet steadyCallsOfOneRank(const Subject& subject, const RowSet& calls, Messages& notes);

/// AICB leaves out the size of a group on some of its calls. In this column of `ranks` they have that of their like.
Column ranksFilledIn(const Table& table, RowSpan calls, const std::string& logColumn);

/// `op ranks bytes count total_us` of the steady calls of one log, by falling total.
Table totalsBySize(const Subject& subject, const RowSet& calls, Messages& notes);

/// For a table of results by `Subject::logColumn`: puts that first, as `source`.
void nameLogsAsSource(Table& results);

} // namespace ringside
