#pragma once

#include "core/sweep/run/point.h"
#include "gpu/collectives/backend.h"

// All ranks make these calls together, and get the same numbers.
namespace ringside {

Work repeated(Work once, std::uint64_t calls);

/// Warms up, and finds how many calls make a sample.
std::uint64_t callsPerSample(Backend& backend, const Work& once);

struct Contender {
    /// Makes the point's `callsPerSample` calls.
    Work replay;
    Point* point;
};

/// Takes a sample of each contender in turn, so that a drifting machine favours none, until all their medians are
/// stable or their budgets together are spent. The GPUs' sensors are read before and after.
void sampleInTurns(Backend& backend, const std::vector<Contender>& contenders, double budgetSeconds,
                   const std::function<void(const std::string&)>& announce);

/// Whether the median's 95 % confidence interval, which assumes no distribution, is within 1 % of it on both sides.
bool isMedianStable(std::vector<double> samples);

} // namespace ringside
