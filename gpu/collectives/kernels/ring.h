#pragma once

#include "gpu/collectives/kernels/round.h"
#include "gpu/collectives/operands.h"

namespace ringside {

/// More blocks than this only compete for one PCIe link.
inline constexpr unsigned mostRingBlocks = 4;

/// The ring deals the packs out to a stripe for each rank, in a pattern that repeats after this many packs. With a
/// period of 8 on 4 ranks, stripe 1 has packs 2, 3, 10, 11 and so on. The period divides a row, so a value's stripe,
/// and with it the order of its sum, depends on its column and not on its row.
constexpr unsigned stripePeriod(const Operands& call) {
    // A block's share should hold whole periods, or some links would idle while others work.
    constexpr std::size_t preferred = 512;
    constexpr std::size_t longest = 8192;
    const std::size_t rowBytes = call.hidden * sizeOf(call.dtype);
    std::size_t period = rowBytes / sizeof(Pack);
    while (period > preferred && period % 2 == 0) {
        period /= 2;
    }
    return rowBytes % sizeof(Pack) != 0 || period > longest ? 1 : static_cast<unsigned>(period);
}

/// Where a stripe begins within a period. The sum of stripe N starts at rank N.
constexpr unsigned stripeStart(unsigned stripe, unsigned period, unsigned ranks) {
    return stripe * period / ranks;
}

/// One stripe of a share: runs of `length` packs, `period` apart, as far as they lie within the share's `packs`.
struct Stripe {
    /// It is negative if the share begins after the start of the first run.
    int start = 0;
    unsigned length = 0;
    unsigned period = 1;
    unsigned packs = 0;

    constexpr unsigned runs() const { return (packs + period - 1 - start) / period; }
};

/// What a rank does with a stripe in one step: it adds the sources, and writes the sum to the targets. The pointers are
/// to the start of the share, and one of each pair may be null.
struct Hop {
    const Pack* received = nullptr;
    const Pack* own = nullptr;
    Pack* next = nullptr;
    Pack* result = nullptr;
};

/// Each rank sends to the next one only. A stripe goes round once to be summed, with a rounding at every hop, and once
/// more to be handed to all. One inbox serves both laps, since a rank has read a partial sum before the total exists.
template <typename Block>
RINGSIDE_KERNEL_CODE void ring(Block& block, const Peers& peers, const Operands& call, Share share) {
    Round round(block, peers, Signal::Flag);
    if (!round.begin()) {
        return;
    }
    const unsigned ranks = block.ranksOf(peers);
    const unsigned period = stripePeriod(call);
    const auto phase = static_cast<int>(share.first % period);
    const Pack* input = reinterpret_cast<const Pack*>(call.input) + share.first;
    const Pack* inbox = round.halfOf(peers.rank) + share.offset;
    Pack* nextInbox = round.halfOf(rankAfter(peers.rank, 1, ranks)) + share.offset;
    Pack* sums = reinterpret_cast<Pack*>(call.sum) + share.first;

    const unsigned lastStep = 2 * (ranks - 1);
    unsigned stripe = peers.rank;
    for (unsigned step = 0; step <= lastStep; ++step) {
        if (step > 0 && !round.passOn()) {
            return;
        }
        const unsigned start = stripeStart(stripe, period, ranks);
        const unsigned length = stripeStart(stripe + 1, period, ranks) - start;
        block.relay(call, Stripe{static_cast<int>(start) - phase, length, period, share.packs},
                    Hop{.received = step > 0 ? inbox : nullptr,
                        .own = step < ranks ? input : nullptr,
                        .next = step < lastStep ? nextInbox : nullptr,
                        .result = step >= ranks - 1 ? sums : nullptr});
        stripe = rankAfter(stripe, ranks - 1, ranks);
    }
    if (call.fused()) {
        block.sync();
        block.finish(call, share, 1, [sums](unsigned /*only*/) { return sums; });
    }
}

} // namespace ringside
