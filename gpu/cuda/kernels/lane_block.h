#pragma once

#include "gpu/cuda/kernels/fused_rows.h"

namespace ringside {

/// A Block whose lanes each move a Pack at a time. Beside a Block's places, barriers and flags, Thread has:
///
///   warpLanes(), exchange(value, distance)   a warp, and the value of the lane whose number differs by those bits
///   sharedFloats()                           partialsPerLane × warpLanes() floats that the block shares
///   postPack, pollPack                       a Pack as four relaxed words, as all ranks see them
template <typename Thread, typename Element, bool Fused>
struct LaneBlock : Thread {
    RINGSIDE_KERNEL_CODE static Pack sum(const PackOfEachRank& packs, unsigned ranks) {
        return sumOfPacks<Element>(packs, ranks);
    }

    RINGSIDE_KERNEL_CODE void copy(const Pack* from, Pack* to, unsigned packs) {
        for (unsigned at = this->lane(); at < packs; at += this->lanes()) {
            to[at] = from[at];
        }
    }

    template <typename TargetOf>
    RINGSIDE_KERNEL_CODE void scatter(const Pack* from, unsigned packs, unsigned slicePacks, unsigned ownRank,
                                      TargetOf targetOf) {
        for (unsigned at = this->lane(); at < packs; at += this->lanes()) {
            if (const unsigned rank = at / slicePacks; rank != ownRank) {
                targetOf(rank)[at % slicePacks] = from[at];
            }
        }
    }

    template <typename SourceOf, typename TargetOf>
    RINGSIDE_KERNEL_CODE void sumToAll(const Operands& /*call*/, unsigned packs, unsigned ranks, SourceOf sourceOf,
                                       TargetOf targetOf) {
        for (unsigned at = this->lane(); at < packs; at += this->lanes()) {
            const Pack total = sumAt(at, ranks, sourceOf);
            for (unsigned rank = 0; rank < ranks; ++rank) {
                targetOf(rank)[at] = total;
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
