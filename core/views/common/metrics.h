#pragma once

#include "core/base/message.h"
#include "core/table/table.h"

namespace ringside {

/// A field that runs can be judged by. The title of one that has statistics names `stat`.
/// Throws an Error that lists the metrics.
Field metricOf(std::string_view column, std::string_view stat = "avg");

/// Fills the serving columns with a statistic; a rate gets the bad tail, so p99 reads p1. Returns notes for the user.
Messages fillStatistic(Table& serving, const std::string& stat);

} // namespace ringside
