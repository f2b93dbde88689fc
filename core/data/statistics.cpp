#include "core/data/statistics.h"

#include "core/data/value.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>

namespace ringside {

Distribution::Distribution(std::vector<double> samples) : m_sorted(std::move(samples)) {
    constexpr std::size_t fewestForVectors = 32;
    if (m_sorted.size() < fewestForVectors) {
        std::ranges::sort(m_sorted);
    } else {
        static const thread_local hwy::Sorter sort;
        sort(m_sorted.data(), m_sorted.size(), hwy::SortAscending());
    }
}

Distribution Distribution::ofCounts(std::span<const double> numbers, std::span<const std::uint32_t> counts) {
    Distribution distribution({});
    distribution.m_sorted.reserve(numbers.size());
    distribution.m_counted.reserve(numbers.size());
    std::uint32_t counted = 0;
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        if (counts[at] > 0) {
            counted += counts[at];
            distribution.m_sorted.push_back(numbers[at]);
            distribution.m_counted.push_back(counted);
        }
    }
    return distribution;
}

double Distribution::sampleAt(std::size_t rank) const {
    return m_sorted[m_counted.empty() ? rank : std::ranges::upper_bound(m_counted, rank) - m_counted.begin()];
}

double Distribution::quantile(double fraction) const {
    if (m_sorted.empty()) {
        return unknown;
    }
    const double position = fraction * static_cast<double>(count() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(sampleAt(below), sampleAt(std::min(below + 1, count() - 1)), position - std::floor(position));
}

double Distribution::sum() const {
    double total = m_sorted.empty() ? unknown : 0;
    for (std::size_t at = 0; at < m_sorted.size(); ++at) {
        total += m_sorted[at] * static_cast<double>(countBefore(at + 1) - countBefore(at));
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
    return {std::ranges::lower_bound(m_sorted, quantile(0.25) - reach) - m_sorted.begin(),
            std::ranges::upper_bound(m_sorted, quantile(0.75) + reach) - m_sorted.begin()};
}

std::pair<double, double> Distribution::whiskers() const {
    // Samples so large that their quartiles overflow leave none inside.
    const auto [first, end] = placesWithinWhiskers();
    return first < end ? std::pair(m_sorted[first], m_sorted[end - 1]) : std::pair(unknown, unknown);
}

std::size_t Distribution::outlierCount() const {
    const auto [first, end] = placesWithinWhiskers();
    return countBefore(first) + count() - countBefore(end);
}

std::vector<double> Distribution::outliers() const {
    const auto [first, end] = placesWithinWhiskers();
    std::vector<double> outside;
    std::ranges::unique_copy(std::span(m_sorted).first(first), std::back_inserter(outside));
    std::ranges::unique_copy(std::span(m_sorted).subspan(end), std::back_inserter(outside));
    return outside;
}

} // namespace ringside
