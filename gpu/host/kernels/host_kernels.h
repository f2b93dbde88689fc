#pragma once

#include "gpu/collectives/kernels/segments.h"
#include "gpu/host/kernels/host_block.h"

namespace ringside {

/// Room for the longest fused row from every peer.
inline constexpr unsigned hostHalfPacks = mostPeers * longestFusedRowBytes / sizeof(Pack);
/// Small enough that what a rank stages is still in its cache when a peer reads it.
inline constexpr unsigned hostSegmentPacks = (64U << 10U) / sizeof(Pack);

/// Runs this rank's side of an all-reduce to its end, or until the rank's Counters has a missing peer.
template <typename Block = HostBlock>
void runOnHost(PeerKernel kernel, const Peers& peers, const Operands& call) {
    Block block;
    forEachSegment(call, std::min(hostSegmentPacks, capacityOf(kernel, peers)), [&](PackRange segment) {
        withPeerKernel(kernel, [&](auto known) { runKernel<decltype(known)::value>(block, peers, call, {segment}); });
    });
}

inline void fuseOnHost(const Operands& call) {
    forEachSegment(call, hostSegmentPacks, [&call](PackRange rows) {
        fuseRows(call, rows, std::array<const std::byte*, 1>{call.sum + rows.first * sizeof(Pack)});
    });
}

} // namespace ringside
