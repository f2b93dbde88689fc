#pragma once

#include "core/sweep/run/point.h"

namespace ringside {

/// The environment variables that a plan sets, each with the values that it takes in turn.
using VariableAxes = std::map<std::string, Names>;

/// Adds the value of "NAME=VALUE" to that variable's. A list of whole numbers adds each; any other commas belong to
/// the value, as in NCCL_PROTO=LL,Simple. Throws an Error for a variable that is not a communication library's.
void addVariable(VariableAxes& axes, std::string_view setting);

/// Every combination of values. With no variables there is one, which is empty.
std::vector<Variables> combinationsOf(const VariableAxes& axes);

/// As `addVariable` takes them.
Names settingsOf(const VariableAxes& axes);

} // namespace ringside
