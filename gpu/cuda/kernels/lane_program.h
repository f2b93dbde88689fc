#pragma once

#include "gpu/cuda/kernels/lane_block.h"
#include "gpu/cuda/kernels/launch.h"
#include "gpu/cuda/kernels/one_shot_sentinel.h"

namespace ringside {

RINGSIDE_KERNEL_CODE Share shareOfBlock(unsigned block, const KernelLaunch& launch) {
    const unsigned offset = block * launch.sharePacks;
    const unsigned rest = launch.segment.packs - offset;
    return {{launch.segment.first + offset, rest < launch.sharePacks ? rest : launch.sharePacks}, offset};
}

/// All that a lane does in one all-reduce.
template <PeerKernel Kernel, typename Element, bool Fused, unsigned Ranks = anyRanks>
struct LaneProgram {
    /// How many blocks should fit on a multiprocessor. One that waits for peers gets all its registers.
    static constexpr unsigned residentBlocks = 1;

    template <typename Thread>
    RINGSIDE_KERNEL_CODE static void run(const Thread& thread, const KernelLaunch& launch) {
        LaneBlock<Thread, Element, Fused, Ranks> block{thread};
        const Share share = shareOfBlock(block.index(), launch);
        if constexpr (Kernel == PeerKernel::OneShotPush) {
            oneShotSentinel(block, launch.peers, launch.call, share);
        } else {
            runKernel<Kernel>(block, launch.peers, launch.call, share);
        }
    }
};

/// All that a lane does to fuse sums that a library has made.
template <typename Element>
struct FusionProgram {
    static constexpr unsigned residentBlocks = 2;

    template <typename Thread>
    RINGSIDE_KERNEL_CODE static void run(const Thread& thread, const KernelLaunch& launch) {
        LaneBlock<Thread, Element, true, anyRanks> block{thread};
        const Share share = shareOfBlock(block.index(), launch);
        const Pack* sums = reinterpret_cast<const Pack*>(launch.call.sum) + share.first;
        block.finishFrom(launch.call, share, [sums](unsigned at) { return sums[at]; });
    }
};

/// The usual rank counts have programs of their own. The others share one, which halves the time to compile.
template <PeerKernel Kernel, typename Element, bool Fused, typename Visit>
void withRankCount(unsigned ranks, Visit visit) {
    // The ring's inner loop meets one neighbour, whatever the rank count.
    if constexpr (Kernel != PeerKernel::Ring) {
        switch (ranks) {
        case 2:
            return visit(LaneProgram<Kernel, Element, Fused, 2>());
        case 4:
            return visit(LaneProgram<Kernel, Element, Fused, 4>());
        case 8:
            return visit(LaneProgram<Kernel, Element, Fused, 8>());
        default:
            break;
        }
    }
    visit(LaneProgram<Kernel, Element, Fused>());
}

/// Calls `visit` with a value of the program that carries out a launch.
template <typename Visit>
void withLaneProgram(const KernelLaunch& launch, Visit visit) {
    withElementType(launch.call.dtype, [&]<typename Element>(Element /*type*/) {
        if (launch.peers.ranks == 0) {
            visit(FusionProgram<Element>());
            return;
        }
        withPeerKernel(launch.kernel, [&]<PeerKernel Kernel>(std::integral_constant<PeerKernel, Kernel> /*kernel*/) {
            if (launch.call.fused()) {
                withRankCount<Kernel, Element, true>(launch.peers.ranks, visit);
            } else {
                withRankCount<Kernel, Element, false>(launch.peers.ranks, visit);
            }
        });
    });
}

} // namespace ringside
