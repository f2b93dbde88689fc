#pragma once

#include "core/sweep/machine/readiness.h"
#include "gpu/launch/sweep_run.h"

#include <stop_token>

// A trial starts real ranks and makes them exchange data, under short deadlines. Both functions block for seconds; any
// thread may call them, and they throw Cancelled when stopped.
namespace ringside {

/// With the result of a trial on two ranks, for each back end that has no obstacle.
Machines afterTrials(Machines machines, const std::string& hostfile, const std::stop_token& stop = {});

/// With the trial's result in its machine, and `asked` resolved again for what that machine can do. Throws an Error,
/// before any rank starts, if the folder is taken.
SweepOrder afterTrial(SweepOrder order, Plan asked, const std::stop_token& stop = {});

} // namespace ringside
