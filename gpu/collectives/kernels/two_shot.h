#pragma once

#include "gpu/collectives/kernels/round.h"
#include "gpu/collectives/operands.h"

#include <algorithm>

namespace ringside {

/// Slices are whole cache lines, so each block's inbox can be this much longer than its share.
inline constexpr unsigned sliceUnitPacks = 8;
inline constexpr unsigned inboxSlackPacks = sliceUnitPacks * mostPeers;

/// A half holds the sums, and after them the inboxes.
constexpr unsigned twoShotPacks(const Peers& peers) {
    return (peers.halfPacks - peers.blocks * inboxSlackPacks) / 2;
}

/// Each rank is sent one slice of every input, adds them, and sends the sum to all. Slices cut the block's share and
/// not the rows, so any number of rows will do.
template <typename Block>
RINGSIDE_KERNEL_CODE void twoShot(Block& block, const Peers& peers, const Operands& call, Share share) {
    Round round(block, peers, Signal::Flag);
    if (!round.begin()) {
        return;
    }
    const Pack* input = reinterpret_cast<const Pack*>(call.input) + share.first;
    const unsigned ranks = block.ranksOf(peers);
    const unsigned slicePacks = roundUp(divideUp(share.packs, ranks), sliceUnitPacks);
    const unsigned inboxes = twoShotPacks(peers) + share.offset + block.index() * inboxSlackPacks;
    const auto inbox = [&](unsigned owner, unsigned sender) {
        return round.halfOf(owner) + (inboxes + sender * slicePacks);
    };
    const auto sums = [&](unsigned owner) { return round.halfOf(owner) + share.offset; };

    block.scatter(input, share.packs, slicePacks, peers, [&](unsigned owner) { return inbox(owner, peers.rank); });
    if (!round.barrier()) {
        return;
    }
    const unsigned mine = std::min(peers.rank * slicePacks, share.packs);
    block.sumToAll(
        call, std::min(slicePacks, share.packs - mine), peers,
        [&](unsigned rank) { return rank == peers.rank ? input + mine : inbox(peers.rank, rank); },
        [&](unsigned rank) { return sums(rank) + mine; });
    if (round.barrier()) {
        block.finish(call, share, 1, [&](unsigned /*only*/) { return sums(peers.rank); });
    }
}

} // namespace ringside
