#pragma once

#include "gpu/collectives/kernels/round.h"
#include "gpu/collectives/operands.h"

namespace ringside {

/// Each rank stages its input in its own workspace, and then reads everybody's.
template <typename Block>
RINGSIDE_KERNEL_CODE void oneShotPull(Block& block, const Peers& peers, const Operands& call, Share share) {
    Round round(block, peers, Signal::Flag);
    if (!round.begin()) {
        return;
    }
    const Pack* input = reinterpret_cast<const Pack*>(call.input) + share.first;
    block.copy(input, round.halfOf(peers.rank) + share.offset, share.packs);
    if (round.barrier()) {
        block.finish(call, share, block.ranksOf(peers),
                     [&](unsigned rank) { return rank == peers.rank ? input : round.halfOf(rank) + share.offset; });
    }
}

} // namespace ringside
