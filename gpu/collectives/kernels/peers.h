#pragma once

#include "gpu/collectives/kernel_code.h"

namespace ringside {

inline constexpr unsigned mostPeers = 8;
inline constexpr unsigned mostBlocks = 128;

/// How a reader learns that a peer's data has come. Each way has memory of its own, or what one left would pass for
/// fresh data with the other.
enum class Signal : std::uint8_t { Flag, Sentinel };

/// What the halves of Signal::Sentinel start as.
inline constexpr std::byte sentinelByte{0xff};

using PerBlock = std::array<std::uint64_t, mostBlocks>;

/// The head of a rank's workspace, which starts as zeros. It holds the last stamp from each block of each peer, and
/// only that block writes it.
struct alignas(128) Arrivals {
    std::array<PerBlock, mostPeers> fromRank;
};

/// The counters that only their own rank uses, which start as zeros. They are in memory because a graph freezes a
/// kernel's arguments, and outside the workspace because that may be across a slow link.
struct Counters {
    /// For each Signal, how many kernels this rank has run. Every block has a copy, so none waits to advance it.
    alignas(128) std::array<PerBlock, 2> rounds;
    /// 1 + the rank that a wait gave up on, or 0. Once it is set, kernels do nothing.
    alignas(128) std::uint64_t missingPeer;
};

/// The rank that is so many places further round the ring. `steps` is at most `ranks`.
constexpr unsigned rankAfter(unsigned rank, unsigned steps, unsigned ranks) {
    return rank + steps < ranks ? rank + steps : rank + steps - ranks;
}

/// The workspaces of all ranks, as one of them has them mapped. After its Arrivals, a workspace has two halves for
/// each Signal that the back end uses, and kernels take them in turns. Two are enough: a rank that has finished round
/// k-1 has heard from every peer in that round, so they have all left round k-2.
struct Peers {
    std::array<std::byte*, mostPeers> workspaces{};
    Counters* counters = nullptr;
    unsigned rank = 0;
    unsigned ranks = 0;
    /// The most blocks in a kernel. It is the same on all ranks, and all of them must be able to run at once.
    unsigned blocks = 1;
    unsigned halfPacks = 0;
    /// How long a wait may last.
    std::uint64_t patienceNs = 0;

    constexpr std::size_t offsetOf(Signal signal, std::uint64_t round = 0) const {
        return sizeof(Arrivals) + (2 * static_cast<std::size_t>(signal) + round % 2) * halfPacks * sizeof(Pack);
    }
    /// Of a workspace with halves for every Signal up to `last`.
    constexpr std::size_t workspaceBytes(Signal last) const { return offsetOf(last, 1) + halfPacks * sizeof(Pack); }

    RINGSIDE_KERNEL_CODE Arrivals& arrivals(unsigned owner) const {
        return *reinterpret_cast<Arrivals*>(workspaces[owner]);
    }
};

/// Consecutive packs of a call's tensor: whole rows, if it is fused.
struct PackRange {
    std::size_t first = 0;
    unsigned packs = 0;
};

/// A block's part of a kernel. It meets the same block of each peer, which has the same part, and no other.
struct Share : PackRange {
    /// The packs that earlier blocks of the kernel have.
    unsigned offset = 0;
};

} // namespace ringside
