#include "gpu/cuda/peer_memory.h"

#include "gpu/cuda/cuda_probe.h"

#include <fmt/core.h>

namespace ringside {
namespace {

/// Large enough that a segment takes far longer than the launch of its kernel.
constexpr unsigned gpuHalfPacks = (32U << 20U) / sizeof(Pack);

/// A GPU with a display kills a kernel that runs for a few seconds, and its whole context.
constexpr std::uint64_t longestWatchedWaitNs = 1'500'000'000;

/// For a call whose failure only rules out our kernels.
std::string obstacleOf(cudaError_t result, const char* call) {
    if (result == cudaSuccess) {
        return {};
    }
    cudaGetLastError();
    return fmt::format("no CUDA IPC: {} failed: {}", call, cudaGetErrorString(result));
}

} // namespace

struct PeerMemory::Offer {
    cudaIpcMemHandle_t handle{};
    /// Of use only within the process.
    std::byte* address = nullptr;
    int device = 0;
    int multiprocessors = 0;
};

PeerMemory::PeerMemory(RankGroup& group, Stream& stream, const GpuPlacement& placement, double patienceSeconds)
    : m_group(group), m_stream(stream), m_placement(placement),
      m_peers{.rank = static_cast<unsigned>(group.rank()),
              .ranks = static_cast<unsigned>(group.size()),
              .halfPacks = gpuHalfPacks,
              .patienceNs = static_cast<std::uint64_t>(patienceSeconds * 1e9)} {}

std::string PeerMemory::open() {
    Offer mine{.device = m_stream.device()};
    if (std::string obstacle = m_group.firstComplaint(makeOffer(mine)); !obstacle.empty()) {
        return obstacle;
    }
    const std::vector<Offer> offers = m_group.gather(mine);
    // Blocks wait for each other, so all must be resident at once, on the smallest GPU too.
    const auto multiprocessors =
        static_cast<unsigned>(std::ranges::min(offers, {}, &Offer::multiprocessors).multiprocessors);
    m_peers.blocks = std::clamp(multiprocessors / (m_placement.sharedDevice ? m_peers.ranks : 1), 1U, mostBlocks);
    std::string obstacle = m_group.firstComplaint(map(offers));
    m_kernelsCanRun = obstacle.empty();
    return obstacle;
}

std::string PeerMemory::makeOffer(Offer& offer) {
    checkCuda(cudaDeviceGetAttribute(&offer.multiprocessors, cudaDevAttrMultiProcessorCount, offer.device),
              "cudaDeviceGetAttribute");
    int watched = 0;
    checkCuda(cudaDeviceGetAttribute(&watched, cudaDevAttrKernelExecTimeout, offer.device), "cudaDeviceGetAttribute");
    if (watched != 0) {
        m_peers.patienceNs = std::min(m_peers.patienceNs, longestWatchedWaitNs);
    }
    const std::size_t bytes = m_peers.workspaceBytes(Signal::Sentinel);
    m_workspace = m_stream.allocate(bytes);
    if (!m_workspace) {
        return fmt::format("out of memory for a workspace of {} MiB", bytes >> 20U);
    }
    offer.address = m_workspace.get();
    const std::size_t slots = m_peers.offsetOf(Signal::Sentinel);
    m_stream.fill(offer.address, slots, std::byte{0});
    m_stream.fill(offer.address + slots, bytes - slots, sentinelByte);
    m_stream.wait();
    return m_placement.oneProcess
               ? ""
               : obstacleOf(cudaIpcGetMemHandle(&offer.handle, offer.address), "cudaIpcGetMemHandle");
}

std::string PeerMemory::map(const std::vector<Offer>& offers) {
    for (std::size_t rank = 0; rank < offers.size(); ++rank) {
        const Offer& offer = offers[rank];
        int reachable = 1;
        if (offer.device != m_stream.device()) {
            checkCuda(cudaDeviceCanAccessPeer(&reachable, m_stream.device(), offer.device), "cudaDeviceCanAccessPeer");
        }
        if (reachable == 0) {
            return fmt::format("GPU {} has no peer access to GPU {}", m_stream.device(), offer.device);
        }
        void* address = offer.address;
        if (rank != m_peers.rank && !m_placement.oneProcess) {
            if (const cudaError_t result = cudaIpcOpenMemHandle(&address, offer.handle, cudaIpcMemLazyEnablePeerAccess);
                result != cudaSuccess) {
                return obstacleOf(result, "cudaIpcOpenMemHandle");
            }
            m_imported.push_back(address);
        }
        m_peers.workspaces.at(rank) = static_cast<std::byte*>(address);
    }
    return {};
}

void PeerMemory::close() {
    m_kernelsCanRun = false;
    m_stream.wait();
    for (void* address : m_imported) {
        checkCuda(cudaIpcCloseMemHandle(address), "cudaIpcCloseMemHandle");
    }
    m_imported.clear();
    // Memory must not be freed while another process has it mapped.
    m_group.barrier();
    m_workspace.reset();
}

void PeerMemory::checkKernels() {
    if (!m_kernelsCanRun) {
        return;
    }
    std::uint64_t missingPeer = 0;
    m_stream.copy(&missingPeer, m_workspace.get() + offsetof(Control, missingPeer), sizeof missingPeer,
                  cudaMemcpyDeviceToHost);
    if (missingPeer != 0) {
        m_kernelsCanRun = false;
        throw PeerMissing(m_peers, missingPeer);
    }
}

} // namespace ringside
