#include "gpu/cuda/device_workspaces.h"

#include "gpu/cuda/cuda_probe.h"

#include <fmt/core.h>

namespace ringside {

bool DeviceWorkspaces::haveAccess() const {
    int reachesAll = 1;
    for (const int device : m_group.gather(m_stream.device())) {
        if (reachesAll != 0 && device != m_stream.device()) {
            checkCuda(cudaDeviceCanAccessPeer(&reachesAll, m_stream.device(), device), "cudaDeviceCanAccessPeer");
        }
    }
    return std::ranges::min(m_group.gather(reachesAll)) != 0;
}

std::string DeviceWorkspaces::allocate(const Peers& peers) {
    const std::size_t bytes = peers.workspaceBytes(Signal::Sentinel);
    m_own = m_stream.allocate(bytes);
    if (m_own) {
        const std::size_t slots = peers.offsetOf(Signal::Sentinel);
        m_stream.fill(m_own.get(), slots, std::byte{0});
        m_stream.fill(m_own.get() + slots, bytes - slots, sentinelByte);
        m_stream.wait();
    }
    return m_group.firstComplaint(m_own ? "" : fmt::format("out of memory for a workspace of {} MiB", bytes >> 20U));
}

std::string DeviceWorkspaces::map(Peers& peers) {
    if (m_oneProcess) {
        std::ranges::copy(m_group.gather(m_own.get()), peers.workspaces.begin());
        return {};
    }
    cudaIpcMemHandle_t mine{};
    std::string failure =
        m_group.firstComplaint(failureOf(cudaIpcGetMemHandle(&mine, m_own.get()), "cudaIpcGetMemHandle"));
    if (!failure.empty()) {
        return failure;
    }
    const std::vector<cudaIpcMemHandle_t> handles = m_group.gather(mine);
    for (std::size_t rank = 0; rank < handles.size() && failure.empty(); ++rank) {
        void* address = m_own.get();
        if (rank != peers.rank) {
            failure = failureOf(cudaIpcOpenMemHandle(&address, handles[rank], cudaIpcMemLazyEnablePeerAccess),
                                "cudaIpcOpenMemHandle");
            if (failure.empty()) {
                m_imported.push_back(address);
            }
        }
        peers.workspaces.at(rank) = static_cast<std::byte*>(address);
    }
    return m_group.firstComplaint(failure);
}

void DeviceWorkspaces::close() {
    for (void* address : m_imported) {
        checkCuda(cudaIpcCloseMemHandle(address), "cudaIpcCloseMemHandle");
    }
    m_imported.clear();
    // Memory must not be freed while another process has it mapped.
    m_group.barrier();
    m_own.reset();
}

} // namespace ringside
