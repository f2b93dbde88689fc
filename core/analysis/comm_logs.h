#pragma once

#include "core/analysis/view.h"

// What the views of comm logs share.
namespace ringside {

/// Of each log, the selected training calls where it has any, else all that are selected.
Rows trainingCalls(const Subject& subject, Names& notes);

/// How many leading iterations took over twice the median.
std::size_t warmUpIterations(const Dataset& log);

/// For a table of results by `Subject::logColumn`: puts that first, as `source`.
void nameLogsAsSource(Table& results);

} // namespace ringside
