#pragma once

#include "core/sweep/run/point.h"

namespace ringside {

/// What AUTO runs for the all-reduces of a range of sizes.
struct TuningRule {
    std::uint64_t ranks = 0;
    std::string fusion = "NONE";
    std::uint64_t leastBytes = 0;
    /// Inclusive.
    std::uint64_t mostBytes = noLimit;
    std::string strategy;

    static constexpr std::uint64_t noLimit = UINT64_MAX;
};

using TuningRules = std::vector<TuningRule>;

/// The strategy of the first rule that fits; empty if none does.
std::string strategyByRule(const TuningRules& rules, std::uint64_t ranks, std::string_view fusion, std::uint64_t bytes);

/// A file for `loadTuningRules`. `measuredOn` says where the rules come from, and binds nothing.
std::string encodeTuningRules(const TuningRules& rules, const Variables& measuredOn);
/// Throws an Error that names the file and the cause.
TuningRules loadTuningRules(const std::string& path);

} // namespace ringside
