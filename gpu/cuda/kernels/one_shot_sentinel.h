#pragma once

#include "gpu/collectives/kernels/one_shot_push.h"
#include "gpu/cuda/kernels/pack_maths.h"

namespace ringside {

/// A slot that has no data is all these words. They are NaN in every type, so an input that equals one can be sent as
/// another NaN, and no number is changed.
inline constexpr std::uint32_t sentinelWord = 0x01010101U * std::to_integer<std::uint32_t>(sentinelByte);

RINGSIDE_KERNEL_CODE Pack withoutSentinels(Pack pack) {
    RINGSIDE_UNROLL
    for (std::uint32_t& word : pack.words) {
        word = word == sentinelWord ? 0x7fff7fffU : word;
    }
    return pack;
}

/// A pack's words need not arrive together.
RINGSIDE_KERNEL_CODE bool hasSentinel(const Pack& pack) {
    return pack.words[0] == sentinelWord || pack.words[1] == sentinelWord || pack.words[2] == sentinelWord ||
           pack.words[3] == sentinelWord;
}

/// The GPU's push. The data is its own signal, which spares the fence before a flag: a round trip over the link. A lane
/// empties a slot as soon as it has read it, so the size of earlier calls does not matter.
template <typename Block>
RINGSIDE_KERNEL_CODE void oneShotSentinel(Block& block, const Peers& peers, const Operands& call, Share share) {
    Round round(block, peers, Signal::Sentinel);
    if (!round.begin()) {
        return;
    }
    const Pack* input = reinterpret_cast<const Pack*>(call.input) + share.first;
    const unsigned ranks = block.ranksOf(peers);
    const auto slot = [&](unsigned receiver, unsigned sender) {
        return round.halfOf(receiver) + (sender * pushSlotPacks(peers) + share.offset);
    };
    const auto forEachPeer = [&](auto visit) {
        RINGSIDE_UNROLL
        for (unsigned peer = 0; peer < mostPeers; ++peer) {
            if (peer < ranks && peer != peers.rank) {
                visit(peer);
            }
        }
    };

    for (unsigned at = block.lane(); at < share.packs; at += block.lanes()) {
        const Pack pack = withoutSentinels(input[at]);
        // Each rank starts with the next one, so that they do not all write to the same peer at once.
        for (unsigned step = 1; step < ranks; ++step) {
            block.postPack(slot(rankAfter(peers.rank, step, ranks), peers.rank)[at], pack);
        }
    }
    block.finishFrom(call, share, [&](unsigned at) {
        const Pack mine = input[at];
        PackOfEachRank packs{mine, mine, mine, mine, mine, mine, mine, mine};
        // A lane that gives up goes on with what it has, so that the block's barriers stay whole.
        round.await([&] {
            forEachPeer([&](unsigned peer) { packs[peer] = block.pollPack(slot(peers.rank, peer)[at]); });
            unsigned late = round.nobody;
            forEachPeer([&](unsigned peer) { late = hasSentinel(packs[peer]) ? peer : late; });
            return late;
        });
        forEachPeer([&](unsigned peer) {
            block.postPack(slot(peers.rank, peer)[at], {{sentinelWord, sentinelWord, sentinelWord, sentinelWord}});
        });
        return block.sum(packs, ranks);
    });
}

} // namespace ringside
