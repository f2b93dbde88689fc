#include "core/views/sweep/tuning/steady_path.h"

#include <algorithm>

namespace ringside {
namespace {

/// The best way to arrive at a strategy.
struct Arrival {
    std::size_t switches = 0;
    double regret = 0;
    std::string from;

    auto operator<=>(const Arrival&) const = default;
};

using Arrivals = std::map<std::string, Arrival>;

Arrivals arriveAt(const Arrivals& before, const Tie& tie) {
    Arrivals after;
    for (const auto& [strategy, regret] : tie) {
        std::vector<Arrival> ways;
        for (const auto& [from, way] : before) {
            ways.push_back({way.switches + (from == strategy ? 0 : 1), way.regret + regret, from});
        }
        after[strategy] = ways.empty() ? Arrival{0, regret} : std::ranges::min(ways);
    }
    return after;
}

} // namespace

Names steadiestPath(const std::vector<Tie>& ties) {
    std::vector<Arrivals> steps(1);
    for (const Tie& tie : ties) {
        if (!tie.empty()) {
            steps.push_back(arriveAt(steps.back(), tie));
        }
    }
    Names path(ties.size());
    if (steps.size() == 1) {
        return path;
    }
    std::string strategy = std::ranges::min_element(steps.back(), {}, &Arrivals::value_type::second)->first;
    for (std::size_t at = ties.size(); at-- > 0;) {
        if (!ties[at].empty()) {
            path[at] = strategy;
            strategy = steps.back().at(strategy).from;
            steps.pop_back();
        }
    }
    return path;
}

} // namespace ringside
