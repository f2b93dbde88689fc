#pragma once

#include "core/io/input.h"

// What all serving formats share. `row` is a table of one run.
namespace ringside {

/// Producers write 0 for what they were not told.
double firstPositive(std::initializer_list<double> candidates);
/// Such as "p99" or "p99.9".
bool isPercentile(std::string_view statistic);

/// A count that is not above 0 leaves both unknown.
void setGpus(Table& row, double count, std::string_view origin);
/// Where the file gives no load at all, the concurrency comes from its folder's name.
void setLoad(Table& row, double concurrency, double requestRate, const Input& input, Problems& problems);
/// The mean tokens of a request, which tell workloads apart where the lengths that were asked for are unknown.
void setMeasuredLengths(Table& row, double input, double output);
/// Sets `errors`, `status` and `reason`, once the throughput is set.
void setOutcome(Table& row, double errors, bool cancelled, Problems& problems);

} // namespace ringside
