#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ringside {

/// The order statistics of some known numbers. With no numbers, every one is unknown.
class Distribution {
public:
    explicit Distribution(std::vector<double> samples);
    /// Of different numbers in order, each as often as its count says, which may be never. The numbers are not
    /// copied, and must outlive it.
    static Distribution ofCounts(std::span<const double> numbers, std::vector<std::uint32_t> counts);

    std::size_t count() const { return countBefore(sorted().size()); }
    /// Interpolates linearly between the two nearest samples.
    double quantile(double fraction) const;
    double min() const { return quantile(0); }
    double median() const { return quantile(0.5); }
    double max() const { return quantile(1); }
    double mean() const;
    double sum() const;
    /// The interquartile range; unknown for a single sample.
    double spread() const;

    /// The ends of the samples within 1.5 interquartile ranges of the quartiles; unknown if there are none.
    std::pair<double, double> whiskers() const;
    std::size_t outlierCount() const;
    /// Each different one, in order.
    std::vector<double> outliers() const;

private:
    std::span<const double> sorted() const { return m_counted.empty() ? m_samples : m_countedNumbers; }
    std::size_t countBefore(std::size_t place) const {
        return m_counted.empty() || place == 0 ? place : m_counted[place - 1];
    }
    double sampleAt(std::size_t rank) const;
    /// The places in `sorted` of the first within the whiskers, and of the first above them.
    std::pair<std::size_t, std::size_t> placesWithinWhiskers() const;

    std::vector<double> m_samples;
    std::span<const double> m_countedNumbers;
    /// How many samples there are up to and with each of the counted numbers.
    std::vector<std::uint32_t> m_counted;
};

} // namespace ringside
