#pragma once

#include "core/base/message.h"
#include "core/views/subject.h"

namespace ringside {

/// A sweep of one device as latency against size, for each strategy, collective and rank count.
class LatencyCurves {
public:
    /// Fused results are left out, unless there are no others.
    LatencyCurves(Subject sweep, Messages& notes);

    /// Each with the settings in which its results differ, such as "NCCL · float16".
    const Names& strategies() const { return m_strategies; }
    /// Linear between the two nearest sizes. Unknown outside them, and beside a size that has no time.
    double timeUs(const std::string& strategy, std::string_view collective, double ranks, double bytes) const;

private:
    /// Time by size.
    using Curve = std::map<double, double>;

    Names m_strategies;
    std::map<std::tuple<std::string, std::string, double>, Curve> m_curves;
};

} // namespace ringside
