#pragma once

#include "gpu/collectives/kernels/one_shot_pull.h"
#include "gpu/cuda/kernels/lane_block.h"
#include "gpu/cuda/kernels/launch.h"
#include "gpu/cuda/kernels/one_shot_sentinel.h"

namespace ringside {

enum class Algorithm : std::uint8_t { Sentinel, Pull, TwoShot, Ring, FusionAlone };

/// All that a lane does in one kernel.
template <Algorithm Which, typename Element, bool Fused, unsigned Ranks = anyRanks>
struct LaneProgram {
    /// How many blocks should fit on a multiprocessor. Those that wait for peers get one each, and all its registers.
    static constexpr unsigned residentBlocks = Which == Algorithm::FusionAlone ? 2 : 1;

    template <typename Thread>
    RINGSIDE_KERNEL_CODE static void run(const Thread& thread, const KernelLaunch& launch) {
        LaneBlock<Thread, Element, Fused, Ranks> block{thread};
        const unsigned offset = block.index() * launch.sharePacks;
        const unsigned rest = launch.segment.packs - offset;
        const Share share{{launch.segment.first + offset, rest < launch.sharePacks ? rest : launch.sharePacks}, offset};
        if constexpr (Which == Algorithm::Sentinel) {
            oneShotSentinel(block, launch.peers, launch.call, share);
        } else if constexpr (Which == Algorithm::Pull) {
            oneShotPull(block, launch.peers, launch.call, share);
        } else if constexpr (Which == Algorithm::TwoShot) {
            twoShot(block, launch.peers, launch.call, share);
        } else if constexpr (Which == Algorithm::Ring) {
            ring(block, launch.peers, launch.call, share);
        } else {
            const Pack* sums = reinterpret_cast<const Pack*>(launch.call.sum) + share.first;
            block.finishFrom(launch.call, share, [sums](unsigned at) { return sums[at]; });
        }
    }
};

/// The usual rank counts have programs of their own. The others share one, which halves the time to compile.
template <Algorithm Which, typename Element, bool Fused, typename Visit>
void withRankCount(unsigned ranks, Visit visit) {
    if (ranks == 2) {
        visit(LaneProgram<Which, Element, Fused, 2>());
    } else if (ranks == 4) {
        visit(LaneProgram<Which, Element, Fused, 4>());
    } else if (ranks == 8) {
        visit(LaneProgram<Which, Element, Fused, 8>());
    } else {
        visit(LaneProgram<Which, Element, Fused>());
    }
}

/// Calls `visit` with a value of the LaneProgram that carries out a launch.
template <typename Visit>
void withLaneProgram(const KernelLaunch& launch, Visit visit) {
    withElementType(launch.call.dtype, [&]<typename Element>(Element /*type*/) {
        const auto withAlgorithm = [&]<bool Fused>(std::bool_constant<Fused> /*fused*/) {
            if (launch.kernel == PeerKernel::OneShotPush) {
                withRankCount<Algorithm::Sentinel, Element, Fused>(launch.peers.ranks, visit);
            } else if (launch.kernel == PeerKernel::OneShotPull) {
                withRankCount<Algorithm::Pull, Element, Fused>(launch.peers.ranks, visit);
            } else if (launch.kernel == PeerKernel::TwoShot) {
                withRankCount<Algorithm::TwoShot, Element, Fused>(launch.peers.ranks, visit);
            } else {
                // Its inner loop meets one neighbour, whatever the rank count.
                visit(LaneProgram<Algorithm::Ring, Element, Fused>());
            }
        };
        if (launch.peers.ranks == 0) {
            visit(LaneProgram<Algorithm::FusionAlone, Element, true>());
        } else if (launch.call.fused()) {
            withAlgorithm(std::true_type());
        } else {
            withAlgorithm(std::false_type());
        }
    });
}

} // namespace ringside
