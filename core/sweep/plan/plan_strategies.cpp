#include "core/sweep/plan/plan_strategies.h"

#include "core/base/error.h"
#include "core/sweep/machine/nccl_settings.h"
#include "core/sweep/machine/nccl_strategies.h"
#include "core/sweep/machine/readiness.h"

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

/// A variable that the strategy sets and the user sets too; empty if there is none.
std::string clashingVariable(const Plan& plan, const Machine& machine, const std::string& strategy) {
    for (const auto& [name, value] : variablesSetBy(strategy)) {
        const bool setByTrial = name == peerAccessSwitch && !machine.trial.peerFault.empty();
        if (plan.variables.contains(name) || (machine.environment.contains(name) && !setByTrial)) {
            return name;
        }
    }
    return {};
}

std::string reasonToLeaveOut(const Plan& plan, const Machine& machine, const std::string& strategy) {
    // A strategy that shares its launch with others costs nothing where it is skipped, so it stays.
    if (!isOneOf(strategy, machine.soleStrategies)) {
        return {};
    }
    const std::string variable = clashingVariable(plan, machine, strategy);
    return variable.empty() ? readinessOf(machine, strategy, plan.ranks.front()).obstacle
                            : variable + " is already set";
}

} // namespace

void chooseUnnamedStrategies(Plan& plan, const Machine& machine) {
    if (!plan.strategies.empty() && (plan.strategies.size() > 1 || keyOf(plan.strategies.front()) != "all")) {
        return;
    }
    Names chosen;
    std::map<std::string, Names> leftOut;
    for (const std::string& strategy : candidatesOf(plan, machine)) {
        const std::string obstacle = reasonToLeaveOut(plan, machine, strategy);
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
        if (const std::string name = clashingVariable(plan, machine, strategy); !name.empty()) {
            throw Error("strategies: {} sets {} itself, so it must not be set already", strategy, name);
        }
    }
}

} // namespace ringside
