#pragma once

#include "core/sweep/plan/plan.h"

namespace ringside {

/// The `ringside sweep` line that measures the plan, with a flag for each way in which it differs from its preset.
std::string sweepCommandLine(const Plan& plan, const std::string& folder);

} // namespace ringside
