#pragma once

#include "core/catalog/strategies.h"
#include "gpu/collectives/kernels/one_shot_pull.h"
#include "gpu/collectives/kernels/one_shot_push.h"
#include "gpu/collectives/kernels/ring.h"
#include "gpu/collectives/kernels/two_shot.h"

#include <utility>

namespace ringside {

/// In the order of `ownKernels`.
enum class PeerKernel : std::uint8_t { OneShotPush, OneShotPull, TwoShot, Ring };

inline constexpr auto allPeerKernels = []<std::size_t... Place>(std::index_sequence<Place...>) {
    return std::array{static_cast<PeerKernel>(Place)...};
}(std::make_index_sequence<ownKernels.size()>());

/// One block's part of one run of a kernel.
template <PeerKernel Kernel, typename Block>
RINGSIDE_KERNEL_CODE void runKernel(Block& block, const Peers& peers, const Operands& call, Share share) {
    if constexpr (Kernel == PeerKernel::OneShotPush) {
        oneShotPush(block, peers, call, share);
    } else if constexpr (Kernel == PeerKernel::OneShotPull) {
        oneShotPull(block, peers, call, share);
    } else if constexpr (Kernel == PeerKernel::TwoShot) {
        twoShot(block, peers, call, share);
    } else {
        static_assert(Kernel == PeerKernel::Ring);
        ring(block, peers, call, share);
    }
}

/// Calls `visit` with the kernel as a `std::integral_constant`.
template <std::size_t Place = 0, typename Visit>
void withPeerKernel(PeerKernel kernel, Visit visit) {
    if (kernel == allPeerKernels[Place]) {
        visit(std::integral_constant<PeerKernel, allPeerKernels[Place]>());
    } else if constexpr (Place + 1 < allPeerKernels.size()) {
        withPeerKernel<Place + 1>(kernel, visit);
    }
}

constexpr SumOrder sumOrderOf(PeerKernel kernel) {
    return ownKernels.at(static_cast<std::size_t>(kernel)).addsInRankOrder ? SumOrder::ByRank : SumOrder::RoundTheRing;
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
