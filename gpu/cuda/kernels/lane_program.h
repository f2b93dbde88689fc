#pragma once

#include "gpu/collectives/kernels/one_shot_pull.h"
#include "gpu/cuda/kernels/lane_block.h"
#include "gpu/cuda/kernels/launch.h"
#include "gpu/cuda/kernels/one_shot_sentinel.h"

namespace ringside {

enum class Algorithm : std::uint8_t { Sentinel, Pull, TwoShot, FusionAlone };

/// All that a lane does in one kernel.
template <Algorithm Which, typename Element, bool Fused>
struct LaneProgram {
    /// How many blocks should fit on a multiprocessor. Those that wait for peers get one each, and all its registers.
    static constexpr unsigned residentBlocks = Which == Algorithm::FusionAlone ? 2 : 1;

    template <typename Thread>
    RINGSIDE_KERNEL_CODE static void run(const Thread& thread, const KernelLaunch& launch) {
        LaneBlock<Thread, Element, Fused> block{thread};
        const unsigned offset = block.index() * launch.sharePacks;
        const unsigned rest = launch.segment.packs - offset;
        const Share share{{launch.segment.first + offset, rest < launch.sharePacks ? rest : launch.sharePacks}, offset};
        if constexpr (Which == Algorithm::Sentinel) {
            oneShotSentinel(block, launch.peers, launch.call, share);
        } else if constexpr (Which == Algorithm::Pull) {
            oneShotPull(block, launch.peers, launch.call, share);
        } else if constexpr (Which == Algorithm::TwoShot) {
            twoShot(block, launch.peers, launch.call, share);
        } else {
            const Pack* sums = reinterpret_cast<const Pack*>(launch.call.sum) + share.first;
            block.finishFrom(launch.call, share, [sums](unsigned at) { return sums[at]; });
        }
    }
};

/// Calls `visit` with a value of the LaneProgram that carries out a launch.
template <typename Visit>
void withLaneProgram(const KernelLaunch& launch, Visit visit) {
    withElementType(launch.call.dtype, [&]<typename Element>(Element /*type*/) {
        const auto withAlgorithm = [&]<bool Fused>(std::bool_constant<Fused> /*fused*/) {
            if (launch.kernel == PeerKernel::OneShotPush) {
                visit(LaneProgram<Algorithm::Sentinel, Element, Fused>());
            } else if (launch.kernel == PeerKernel::OneShotPull) {
                visit(LaneProgram<Algorithm::Pull, Element, Fused>());
            } else {
                visit(LaneProgram<Algorithm::TwoShot, Element, Fused>());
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
