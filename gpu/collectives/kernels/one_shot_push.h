#pragma once

#include "gpu/collectives/kernels/round.h"
#include "gpu/collectives/operands.h"

namespace ringside {

/// In a push, a half has a slot of this size for each sender.
constexpr unsigned pushSlotPacks(const Peers& peers) {
    return peers.halfPacks / mostPeers;
}

/// Each rank writes its input to every peer, and then reads what it was sent. This is the CPU's form: there a
/// flag costs one cache line, and a sentinel would cost another pass over all of them.
template <typename Block>
RINGSIDE_KERNEL_CODE void oneShotPush(Block& block, const Peers& peers, const Operands& call, Share share) {
    Round round(block, peers, Signal::Flag);
    if (!round.begin()) {
        return;
    }
    const Pack* input = reinterpret_cast<const Pack*>(call.input) + share.first;
    // Each time that a half comes round, two ranks trade slots, so that a rank writes lines which are in its cache
    // from reading them.
    const bool traded = round.number() / 2 % 2 != 0;
    const auto slot = [&](unsigned receiver, unsigned sender) {
        return round.halfOf(traded ? sender : receiver) +
               ((traded ? receiver : sender) * pushSlotPacks(peers) + share.offset);
    };
    for (unsigned step = 1; step < peers.ranks; ++step) {
        block.copy(input, slot(rankAfter(peers.rank, step, peers.ranks), peers.rank), share.packs);
    }
    if (round.barrier()) {
        block.finish(call, share, peers.ranks,
                     [&](unsigned rank) { return rank == peers.rank ? input : slot(peers.rank, rank); });
    }
}

} // namespace ringside
