#include "tests/gpu/support/emulated_gpu.h"
#include "tests/gpu/support/thread_backend.h"

namespace ringside {

KernelSet gpuKernels(unsigned warpLanes, unsigned warps) {
    const unsigned lanes = warpLanes * warps;
    const auto run = [=](PeerKernel kernel, const Peers& peers, const Operands& call, std::uint32_t seed,
                         Weakness weakness) {
        forEachLaunch(kernel, peers, call, lanes,
                      [&](const KernelLaunch& launch) { emulateLaunch(launch, {warpLanes, warps, seed, weakness}); });
    };
    const auto fuse = [=](const Operands& call) {
        forEachFusionLaunch(call, lanes,
                            [&](const KernelLaunch& launch) { emulateLaunch(launch, {warpLanes, warps}); });
    };
    return {"Gpu", 3, 128 * lanes, 144 * lanes, run, fuse};
}

} // namespace ringside
