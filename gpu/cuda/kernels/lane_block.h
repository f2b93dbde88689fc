#pragma once

#include "gpu/collectives/kernels/ring.h"
#include "gpu/cuda/kernels/fused_rows.h"

namespace ringside {

/// In place of a kernel's rank count: it reads the count from its arguments.
inline constexpr unsigned anyRanks = 0;

/// A Block whose lanes each move a Pack at a time. Beside a Block's places, barriers and flags, Thread has:
///
///   warpLanes(), exchange(value, distance)   a warp, and the value of the lane whose number differs by those bits
///   sharedFloats()                           partialsPerLane × warpLanes() floats that the block shares
///   postPack, pollPack                       a Pack as four relaxed words, as all ranks see them
template <typename Thread, typename Element, bool Fused, unsigned Ranks>
struct LaneBlock : Thread {
    /// With a constant, the loops over `mostPeers` lose their idle turns and their tests.
    static constexpr unsigned ranksOf(const Peers& peers) { return Ranks == anyRanks ? peers.ranks : Ranks; }

    RINGSIDE_KERNEL_CODE static Pack sum(const PackOfEachRank& packs, unsigned ranks) {
        return sumOfPacks<Element>(packs, ranks);
    }

    RINGSIDE_KERNEL_CODE void copy(const Pack* from, Pack* to, unsigned packs) {
        for (unsigned at = this->lane(); at < packs; at += this->lanes()) {
            to[at] = from[at];
        }
    }

    template <typename TargetOf>
    RINGSIDE_KERNEL_CODE void scatter(const Pack* from, unsigned packs, unsigned slicePacks, const Peers& peers,
                                      TargetOf targetOf) {
        // The slices are taken as one run that starts with the next rank's, so that short ones keep all lanes busy.
        const unsigned ranks = ranksOf(peers);
        for (unsigned at = this->lane(); at < (ranks - 1) * slicePacks; at += this->lanes()) {
            const unsigned rank = rankAfter(peers.rank, 1 + at / slicePacks, ranks);
            if (const unsigned source = rank * slicePacks + at % slicePacks; source < packs) {
                targetOf(rank)[at % slicePacks] = from[source];
            }
        }
    }

    template <typename SourceOf, typename TargetOf>
    RINGSIDE_KERNEL_CODE void sumToAll(const Operands& /*call*/, unsigned packs, const Peers& peers, SourceOf sourceOf,
                                       TargetOf targetOf) {
        const unsigned ranks = ranksOf(peers);
        for (unsigned at = this->lane(); at < packs; at += this->lanes()) {
            const Pack total = sumAt(at, ranks, sourceOf);
            for (unsigned step = 1; step <= ranks; ++step) {
                targetOf(rankAfter(peers.rank, step, ranks))[at] = total;
            }
        }
    }

    RINGSIDE_KERNEL_CODE void relay(const Operands& /*call*/, const Stripe& stripe, const Hop& hop) {
        const Pack* source = hop.received ? hop.received : hop.own;
        const unsigned count = stripe.runs() * stripe.length;
        for (unsigned index = this->lane(); index < count; index += this->lanes()) {
            // A place before the share is negative, which as an unsigned number fails the next test too.
            const unsigned at = stripe.start + index / stripe.length * stripe.period + index % stripe.length;
            if (at >= stripe.packs) {
                continue;
            }
            Pack pack = source[at];
            if (hop.received && hop.own) {
                pack = sum({pack, hop.own[at]}, 2);
            }
            if (hop.next) {
                hop.next[at] = pack;
            }
            if (hop.result) {
                hop.result[at] = pack;
            }
        }
    }

    template <typename SourceOf>
    RINGSIDE_KERNEL_CODE void finish(const Operands& call, PackRange range, unsigned ranks, SourceOf sourceOf) {
        finishFrom(call, range, [&](unsigned at) { return sumAt(at, ranks, sourceOf); });
    }

    /// `totalAt` gives the all-reduced pack at a distance from the start of the range, and is asked once for each.
    template <typename TotalAt>
    RINGSIDE_KERNEL_CODE void finishFrom(const Operands& call, PackRange range, TotalAt totalAt) {
        if constexpr (Fused) {
            FusedRows<Thread, Element>(*this, call).run(range, totalAt);
        } else {
            for (unsigned at = this->lane(); at < range.packs; at += this->lanes()) {
                reinterpret_cast<Pack*>(call.output)[range.first + at] = totalAt(at);
            }
        }
    }

private:
    template <typename SourceOf>
    RINGSIDE_KERNEL_CODE static Pack sumAt(unsigned at, unsigned ranks, SourceOf sourceOf) {
        // All loads come before any sum, so that their latencies overlap.
        PackOfEachRank packs{};
        RINGSIDE_UNROLL
        for (unsigned rank = 0; rank < mostPeers; ++rank) {
            if (rank < ranks) {
                packs[rank] = sourceOf(rank)[at];
            }
        }
        return sum(packs, ranks);
    }
};

} // namespace ringside
