#include "core/sweep/plan_strategies.h"

#include "core/data/error.h"
#include "core/sweep/nccl_strategies.h"
#include "core/sweep/readiness.h"

namespace ringside {
namespace {

Names candidatesOf(const Plan& plan, const Machine& machine) {
    if (!plan.strategies.empty()) {
        return machine.strategies;
    }
    if (plan.preset != "nccl") {
        return machine.defaultStrategies;
    }
    if (machine.backend != "cuda") {
        throw Error("preset: nccl measures NCCL, which CPU ranks do not use");
    }
    return unionOf({"NCCL"}, machine.soleStrategies);
}

} // namespace

void chooseUnnamedStrategies(Plan& plan, const Machine& machine) {
    if (!plan.strategies.empty() && (plan.strategies.size() > 1 || keyOf(plan.strategies.front()) != "all")) {
        return;
    }
    Names chosen;
    std::map<std::string, Names> leftOut;
    for (const std::string& strategy : candidatesOf(plan, machine)) {
        // The others need no launch of their own to be skipped, and may run on fewer ranks.
        const std::string obstacle = isOneOf(strategy, machine.soleStrategies)
                                         ? readinessOf(machine, strategy, plan.ranks.front()).obstacle
                                         : "";
        (obstacle.empty() ? chosen : leftOut[obstacle]).push_back(strategy);
    }
    plan.strategies = chosen;
    for (const auto& [obstacle, strategies] : leftOut) {
        plan.omissions.push_back(
            fmt::format("{} {} left out: {}", join(strategies, ", "), strategies.size() == 1 ? "is" : "are", obstacle));
    }
}

void checkStrategyVariables(const Plan& plan, const Machine& machine) {
    for (const std::string& strategy : plan.strategies) {
        for (const auto& [name, value] : variablesSetBy(strategy)) {
            if (machine.environment.contains(name) || plan.variables.contains(name)) {
                throw Error("strategies: {} sets {} itself, so it must not be set already", strategy, name);
            }
        }
    }
}

} // namespace ringside
