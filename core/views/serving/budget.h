#pragma once

#include "core/views/serving/gpu_prices.h"
#include "core/views/view.h"

namespace ringside {

/// What a deployment must meet, what a GPU costs and how much load there is: the options `limits`, `gpu_price` and
/// `target`.
class Budget {
public:
    /// Throws an Error that names the option.
    explicit Budget(const ViewSpec& spec);

    const std::vector<Filter>& limits() const { return m_limits; }
    /// Those that it reads.
    Names columns() const;

    /// If any of them is set, adds `meets_limits`, and `place` for the best of each series, with `cost_per_mtok`,
    /// `gpus_needed` and `misses` where they are asked for; the finding and the inset are then the ranking's.
    void apply(const Subject& subject, ViewResult& result) const;

    /// Of a result that it was applied to, the column that ranks, and whether less of it is better.
    std::pair<std::string, bool> rankedBy(const ViewResult& result) const;

private:
    Value meetsLimits(const Table& points, Row row) const;
    std::string missesOf(const Table& points, Row row) const;
    void addNearestMiss(const Subject& subject, ViewResult& result) const;
    void addCosts(const Subject& subject, ViewResult& result) const;
    Table rankingOf(const Subject& subject, const ViewResult& result, const std::string& metric, RowSpan placed) const;
    std::string findingOf(const Subject& subject, const ViewResult& result, const std::string& metric,
                          RowSpan placed) const;

    const ViewSpec& m_spec;
    std::vector<Filter> m_limits;
    GpuPrices m_prices;
    std::string m_targetColumn;
    double m_target = unknown;
};

/// A number in the column that ranks: "273 tokens/s/GPU".
std::string describeRanked(const std::string& column, double number);

/// A cell of the `misses` column, with the title of each measure in place of its name.
std::string missesInWords(std::string_view misses);

} // namespace ringside
