#include "gpu/host/shared_window.h"

#include "gpu/collectives/backend.h"
#include "gpu/host/mpi_group.h"

#include <cstring>
#include <memory>
#include <stdexcept>

namespace ringside {
namespace {

constexpr std::size_t pageBytes = 4096;

std::size_t ranksOnThisHost() {
    MPI_Comm host = MPI_COMM_NULL;
    checkMpi(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host), "MPI_Comm_split_type");
    int ranks = 0;
    checkMpi(MPI_Comm_size(host, &ranks), "MPI_Comm_size");
    checkMpi(MPI_Comm_free(&host), "MPI_Comm_free");
    return ranks;
}

} // namespace

std::string SharedWindow::open(RankGroup& group, Peers& peers) {
    if (ranksOnThisHost() != group.size()) {
        return needsOneHost;
    }
    const std::size_t bytes = peers.workspaceBytes(Signal::Flag);
    std::string obstacle;
    try {
        void* mine = nullptr;
        checkMpi(MPI_Win_allocate_shared(static_cast<MPI_Aint>(bytes + pageBytes), 1, MPI_INFO_NULL, MPI_COMM_WORLD,
                                         static_cast<void*>(&mine), &m_window),
                 "MPI_Win_allocate_shared");
    } catch (const std::runtime_error& error) {
        obstacle = std::string("no shared memory: ") + error.what();
    }
    obstacle = group.firstComplaint(obstacle);
    if (!obstacle.empty()) {
        m_window = MPI_WIN_NULL;
        return obstacle;
    }

    for (unsigned rank = 0; rank < peers.ranks; ++rank) {
        MPI_Aint size = 0;
        int unit = 0;
        void* start = nullptr;
        checkMpi(MPI_Win_shared_query(m_window, static_cast<int>(rank), &size, &unit, static_cast<void*>(&start)),
                 "MPI_Win_shared_query");
        // Every process maps the window at the start of a page, so they all skip the same bytes.
        auto space = static_cast<std::size_t>(size);
        peers.workspaces.at(rank) = static_cast<std::byte*>(std::align(pageBytes, bytes, start, space));
    }
    std::memset(peers.workspaces.at(peers.rank), 0, bytes);
    group.barrier();
    return {};
}

void SharedWindow::close() {
    if (m_window != MPI_WIN_NULL) {
        checkMpi(MPI_Win_free(&m_window), "MPI_Win_free");
    }
}

} // namespace ringside
