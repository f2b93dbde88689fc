#include "core/data/statistics.h"

#include "core/data/value.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <numeric>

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

double Distribution::quantile(double fraction) const {
    if (m_sorted.empty()) {
        return unknown;
    }
    const double position = fraction * static_cast<double>(count() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(m_sorted[below], m_sorted[std::min(below + 1, count() - 1)], position - std::floor(position));
}

double Distribution::sum() const {
    return m_sorted.empty() ? unknown : std::accumulate(m_sorted.begin(), m_sorted.end(), 0.0);
}

double Distribution::mean() const {
    return sum() / static_cast<double>(count());
}

double Distribution::spread() const {
    return count() < 2 ? unknown : quantile(0.75) - quantile(0.25);
}

std::span<const double> Distribution::withinWhiskers() const {
    const double reach = 1.5 * knownOr(spread(), 0);
    return {std::ranges::lower_bound(m_sorted, quantile(0.25) - reach),
            std::ranges::upper_bound(m_sorted, quantile(0.75) + reach)};
}

std::vector<double> Distribution::outliers() const {
    const std::span<const double> inside = withinWhiskers();
    std::vector<double> outside(m_sorted.data(), inside.data());
    outside.insert(outside.end(), inside.data() + inside.size(), m_sorted.data() + count());
    return outside;
}

} // namespace ringside
