#pragma once

#include "gpu/collectives/kernels/segments.h"

#include <cuda_runtime_api.h>

namespace ringside {

inline constexpr unsigned lanesPerBlock = 512;

/// One run of a kernel. Block N takes the N-th `sharePacks` of the segment.
struct KernelLaunch {
    Operands call;
    PackRange segment;
    unsigned sharePacks = 0;
    /// With no ranks, the kernel is the call's fusion alone.
    Peers peers;
    PeerKernel kernel = PeerKernel::OneShotPull;

    constexpr unsigned blocks() const { return divideUp(segment.packs, sharePacks); }
};

/// Which conversions the device code that is loaded has instructions for.
struct NativeConversions {
    bool fp8 = false;
    bool fp4 = false;
};

// All that is compiled by nvcc, and so all that a stand-in for the GPU replaces.
cudaError_t launchKernel(const KernelLaunch& launch, cudaStream_t stream);
cudaError_t reportConversions(NativeConversions* onDevice, cudaStream_t stream);
/// Gives so many multiprocessors arithmetic to do for so long, which raises the GPU's clocks.
cudaError_t keepBusy(unsigned multiprocessors, std::uint64_t nanoseconds, cudaStream_t stream);

/// Visits the launches of an all-reduce, which are the same on every rank. A block gets at least `leastSharePacks`.
template <typename Visit>
void forEachLaunch(PeerKernel kernel, const Peers& peers, const Operands& call, unsigned leastSharePacks, Visit visit) {
    // Shares that start on a cache line are read in fewer transactions.
    const unsigned unit = call.fused() ? call.rowPacks() : sliceUnitPacks;
    const unsigned blocks = kernel == PeerKernel::Ring ? std::min(peers.blocks, mostRingBlocks) : peers.blocks;
    forEachSegment(call, capacityOf(kernel, peers), [&](PackRange segment) {
        const unsigned units = std::max(divideUp(divideUp(segment.packs, unit), blocks), leastSharePacks / unit);
        visit(KernelLaunch{call, segment, units * unit, peers, kernel});
    });
}

/// Likewise for a fusion alone. No block waits for another, so there can be any number of them.
template <typename Visit>
void forEachFusionLaunch(const Operands& call, unsigned leastSharePacks, Visit visit) {
    forEachSegment(call, 1U << 30U, [&](PackRange segment) {
        visit(KernelLaunch{call, segment, std::max(leastSharePacks / call.rowPacks(), 1U) * call.rowPacks()});
    });
}

} // namespace ringside
