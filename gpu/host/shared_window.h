#pragma once

#include "gpu/collectives/kernels/peers.h"
#include "gpu/collectives/rank_group.h"

#include <mpi.h>

namespace ringside {

/// The workspaces of CPU ranks, in an MPI shared-memory window. All ranks make each call together.
class SharedWindow {
public:
    /// Fills in `peers.workspaces`, or says why not, alike on all ranks.
    std::string open(RankGroup& group, Peers& peers);
    void close();

private:
    MPI_Win m_window = MPI_WIN_NULL;
};

} // namespace ringside
