#pragma once

#include "core/sweep/run/worker_events.h"
#include "gpu/collectives/backend.h"

namespace ringside {

/// The ranks' side of a trial. It reports each step as it ends, and takes none after one that fails, since the GPUs may
/// then be in any state. All ranks call it together.
void takeTrialSteps(Backend& backend, bool withKernels, const std::function<void(const Tried&)>& report);

} // namespace ringside
