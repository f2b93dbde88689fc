#pragma once

#include "core/sweep/plan/plan.h"

namespace ringside {

/// Where the plan names no strategies, or "all", gives it those that suit its preset and can run on the machine, and
/// notes the others in its `omissions`. Its ranks must be settled. Throws an Error if the preset cannot run.
void chooseUnnamedStrategies(Plan& plan, const Machine& machine);

/// Throws an Error if a strategy sets a variable that the plan or the environment sets too.
void checkStrategyVariables(const Plan& plan, const Machine& machine);

} // namespace ringside
