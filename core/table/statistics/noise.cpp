#include "core/table/statistics/noise.h"

#include <algorithm>
#include <cmath>

namespace ringside {
namespace {

/// Evenly spaced order statistics. Fewer samples only widen the interval.
std::vector<double> thinned(const Distribution& samples) {
    constexpr std::size_t mostSamples = 200;
    const std::size_t count = std::min(samples.count(), mostSamples);
    std::vector<double> kept(count);
    for (std::size_t at = 0; at < count; ++at) {
        kept[at] = samples.quantile(static_cast<double>(at) / static_cast<double>(count - 1));
    }
    return kept;
}

} // namespace

// The Hodges-Lehmann interval: the pairwise differences whose rank the Mann-Whitney test does not reject.
double shiftUncertainty(const Distribution& before, const Distribution& after, double change) {
    constexpr double twoSided99 = 2.576;
    const std::vector<double> earlier = thinned(before);
    const std::vector<double> later = thinned(after);
    const double direction = change < 0 ? -1 : 1;
    std::vector<double> differences;
    differences.reserve(earlier.size() * later.size());
    for (const double from : earlier) {
        for (const double to : later) {
            differences.push_back(direction * (to - from));
        }
    }
    const auto pairs = static_cast<double>(differences.size());
    const double deviation = std::sqrt(pairs * static_cast<double>(earlier.size() + later.size() + 1) / 12);
    const auto bound =
        differences.begin() + static_cast<std::ptrdiff_t>(std::max(0.0, pairs / 2 - twoSided99 * deviation - 0.5));
    std::ranges::nth_element(differences, bound);
    return std::max(0.0, std::abs(change) - *bound);
}

} // namespace ringside
