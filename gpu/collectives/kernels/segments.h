#pragma once

#include "gpu/collectives/kernels/one_shot_push.h"
#include "gpu/collectives/kernels/ring.h"
#include "gpu/collectives/kernels/two_shot.h"

namespace ringside {

enum class PeerKernel : std::uint8_t { OneShotPush, OneShotPull, TwoShot, Ring };

inline constexpr std::array allPeerKernels{PeerKernel::OneShotPush, PeerKernel::OneShotPull, PeerKernel::TwoShot,
                                           PeerKernel::Ring};

constexpr SumOrder sumOrderOf(PeerKernel kernel) {
    return kernel == PeerKernel::Ring ? SumOrder::RoundTheRing : SumOrder::ByRank;
}

/// The most packs that one run of the kernel has room for.
constexpr unsigned capacityOf(PeerKernel kernel, const Peers& peers) {
    if (kernel == PeerKernel::OneShotPush) {
        return pushSlotPacks(peers);
    }
    return kernel == PeerKernel::TwoShot ? twoShotPacks(peers) : peers.halfPacks;
}

/// Cuts a call into ranges of at most `mostPacks`, but no less than a fused row. A kernel runs once for each, so that a
/// workspace of fixed size serves any tensor.
template <typename Visit>
void forEachSegment(const Operands& call, unsigned mostPacks, Visit visit) {
    const unsigned unit = call.fused() ? call.rowPacks() : 1;
    const std::size_t step = std::max(mostPacks / unit * unit, unit);
    for (std::size_t first = 0; first < call.packs(); first += step) {
        visit(PackRange{first, static_cast<unsigned>(std::min(step, call.packs() - first))});
    }
}

} // namespace ringside
