#pragma once

#include "gpu/collectives/kernels/peers.h"
#include "gpu/collectives/rank_group.h"

namespace ringside {

/// A workspace for each rank in pinned host memory, which every GPU can reach over its own PCIe link. The kernels need
/// nothing more, since they only load and store there. All ranks make each call together.
class HostWorkspaces {
public:
    explicit HostWorkspaces(RankGroup& group) : m_group(group) {}

    /// Fills in `peers.workspaces`, or says why not, alike on all ranks.
    std::string open(Peers& peers);
    /// No kernel of this rank may be running.
    void close();

private:
    /// Maps a rank's file, pins it for this rank's GPU, and enters it in `peers`. Returns why it could not.
    std::string attach(const std::string& path, unsigned owner, Peers& peers);

    RankGroup& m_group;
    std::size_t m_bytes = 0;
    std::vector<void*> m_pinned;
};

} // namespace ringside
