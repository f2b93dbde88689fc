#pragma once

#include "core/data/table.h"

namespace ringside {

/// A column that runs are judged by.
struct Metric {
    std::string name;
    std::string unit;
    bool higherIsBetter = true;

    std::string label() const { return name + " (" + unit + ")"; }
    /// The value with its sign set so that more is better.
    double merit(double value) const { return higherIsBetter ? value : -value; }
};

/// Knows "ttft_ms_p99" as well as "ttft_ms", whose name then shows `stat`. Throws an Error that lists the metrics.
Metric metricOf(std::string_view column, std::string_view stat = "avg");

/// Fills the serving columns with a statistic; a rate gets the bad tail, so p99 reads p1. Returns notes for the user.
Names fillStatistic(Table& serving, const std::string& stat);

} // namespace ringside
