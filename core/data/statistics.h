#pragma once

#include <span>
#include <vector>

namespace ringside {

/// The order statistics of some known numbers. With no numbers, every one is unknown.
class Distribution {
public:
    explicit Distribution(std::vector<double> samples);

    std::size_t count() const { return m_sorted.size(); }
    /// Interpolates linearly between the two nearest samples.
    double quantile(double fraction) const;
    double min() const { return quantile(0); }
    double median() const { return quantile(0.5); }
    double max() const { return quantile(1); }
    double mean() const;
    double sum() const;
    /// The interquartile range; unknown for a single sample.
    double spread() const;

    /// The samples within 1.5 interquartile ranges of the quartiles, in order.
    std::span<const double> withinWhiskers() const;
    std::vector<double> outliers() const;

private:
    std::vector<double> m_sorted;
};

} // namespace ringside
