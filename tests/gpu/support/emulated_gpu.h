#pragma once

#include "gpu/cuda/kernels/launch.h"
#include "tests/gpu/support/dawdle.h"

namespace ringside {

struct Emulation {
    /// 0 for the smallest warp that can take the call's rows.
    unsigned warpLanes = 0;
    unsigned warps = 2;
    /// Odd, or 0 for lanes that never dawdle.
    std::uint32_t seed = 0;
    Weakness weakness = Weakness::None;
};

/// Runs the GPU kernels' own source to its end, with a CPU thread for each lane. This checks the protocol and the
/// arithmetic, and nothing of a GPU's memory scopes, residency or links.
void emulateLaunch(const KernelLaunch& launch, Emulation emulation);

} // namespace ringside
