#pragma once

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

    /// Offers the options. If any is set, adds `meets_limits`, and `place` for the best of each series, with
    /// `cost_per_mtok` and `gpus_needed` where they are asked for; the finding and the inset are then the ranking's.
    void apply(const Subject& subject, ViewResult& result) const;

private:
    Value meetsLimits(const Table& points, Row row) const;
    void addCosts(ViewResult& result) const;
    Table rankingOf(const Subject& subject, const ViewResult& result, const std::string& metric, RowSpan placed) const;
    std::string findingOf(const Subject& subject, const ViewResult& result, const std::string& metric,
                          RowSpan placed) const;

    const ViewSpec& m_spec;
    std::vector<Filter> m_limits;
    double m_gpuHourPrice = unknown;
    std::string m_targetColumn;
    double m_target = unknown;
};

} // namespace ringside
