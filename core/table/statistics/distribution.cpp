#include "core/table/statistics/distribution.h"

#include "core/base/value.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <numeric>

namespace ringside {

Distribution::Distribution(std::vector<double> samples) : m_samples(std::move(samples)) {
    constexpr std::size_t fewestForVectors = 32;
    if (m_samples.size() < fewestForVectors) {
        std::ranges::sort(m_samples);
    } else {
        static const thread_local hwy::Sorter sort;
        sort(m_samples.data(), m_samples.size(), hwy::SortAscending());
    }
}

Distribution Distribution::ofCounts(std::span<const double> numbers, std::vector<std::uint32_t> counts) {
    Distribution distribution({});
    counts.resize(numbers.size());
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    distribution.m_countedNumbers = numbers;
    distribution.m_counted = std::move(counts);
    return distribution;
}

double Distribution::sampleAt(std::size_t rank) const {
    return sorted()[m_counted.empty() ? rank : std::ranges::upper_bound(m_counted, rank) - m_counted.begin()];
}

double Distribution::quantile(double fraction) const {
    if (count() == 0) {
        return unknown;
    }
    const double position = fraction * static_cast<double>(count() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(sampleAt(below), sampleAt(std::min(below + 1, count() - 1)), position - std::floor(position));
}

double Distribution::sum() const {
    double total = std::accumulate(m_samples.begin(), m_samples.end(), count() == 0 ? unknown : 0);
    for (std::uint32_t at = 0, before = 0; at < m_counted.size(); before = m_counted[at++]) {
        total += m_countedNumbers[at] * (m_counted[at] - before);
    }
    return total;
}

double Distribution::mean() const {
    return sum() / static_cast<double>(count());
}

double Distribution::spread() const {
    return count() < 2 ? unknown : quantile(0.75) - quantile(0.25);
}

std::pair<std::size_t, std::size_t> Distribution::placesWithinWhiskers() const {
    const double reach = 1.5 * knownOr(spread(), 0);
    return {std::ranges::lower_bound(sorted(), quantile(0.25) - reach) - sorted().begin(),
            std::ranges::upper_bound(sorted(), quantile(0.75) + reach) - sorted().begin()};
}

std::pair<double, double> Distribution::whiskers() const {
    // Samples so large that their quartiles overflow leave none inside.
    const auto [first, end] = placesWithinWhiskers();
    return countBefore(first) < countBefore(end)
               ? std::pair(sampleAt(countBefore(first)), sampleAt(countBefore(end) - 1))
               : std::pair(unknown, unknown);
}

std::size_t Distribution::outlierCount() const {
    const auto [first, end] = placesWithinWhiskers();
    return countBefore(first) + count() - countBefore(end);
}

std::vector<double> Distribution::outliers() const {
    const auto [first, end] = placesWithinWhiskers();
    std::vector<double> outside;
    for (const auto& [from, to] : {std::pair(std::size_t{0}, first), {end, sorted().size()}}) {
        for (std::size_t at = from; at < to; ++at) {
            if (countBefore(at + 1) > countBefore(at) && (outside.empty() || outside.back() != sorted()[at])) {
                outside.push_back(sorted()[at]);
            }
        }
    }
    return outside;
}

} // namespace ringside
