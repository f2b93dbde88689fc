#include "gpu/cuda/peer_memory.h"

#include "gpu/cuda/cuda_probe.h"

namespace ringside {
namespace {

// Both sizes are large enough that a segment takes far longer than the launch of its kernel.
constexpr unsigned deviceHalfPacks = (32U << 20U) / sizeof(Pack);
constexpr unsigned pinnedHalfPacks = (8U << 20U) / sizeof(Pack);

/// In host memory every poll crosses the link, and more blocks would fill it with polls.
constexpr unsigned mostBlocksOnHostMemory = 8;

/// A GPU with a display kills a kernel that runs for a few seconds, and its whole context.
constexpr std::uint64_t longestWatchedWaitNs = 1'500'000'000;

} // namespace

PeerMemory::PeerMemory(RankGroup& group, Stream& stream, const BackendOptions& options)
    : m_group(group), m_stream(stream), m_sharedDevice(options.sharedDevice),
      m_avoidsPeerAccess(options.avoidsPeerAccess),
      m_peers{.rank = static_cast<unsigned>(group.rank()),
              .ranks = static_cast<unsigned>(group.size()),
              .patienceNs = static_cast<std::uint64_t>(options.deadlineSeconds / 2 * 1e9)},
      m_onDevices(group, stream, options.oneProcess), m_onHost(group) {}

std::string PeerMemory::open() {
    if (attributeOf(m_stream.device(), cudaDevAttrKernelExecTimeout) != 0) {
        m_peers.patienceNs = std::min(m_peers.patienceNs, longestWatchedWaitNs);
    }
    // Blocks wait for each other, so all must be resident at once, on the smallest GPU too.
    const auto multiprocessors = static_cast<unsigned>(
        std::ranges::min(m_group.gather(attributeOf(m_stream.device(), cudaDevAttrMultiProcessorCount))));
    m_peers.blocks = std::clamp(multiprocessors / (m_sharedDevice ? m_peers.ranks : 1), 1U, mostBlocks);

    m_counters = m_stream.allocate(sizeof(Counters));
    std::string obstacle = m_group.firstComplaint(m_counters ? "" : "out of memory for the kernels' counters");
    if (obstacle.empty()) {
        m_stream.fill(m_counters.get(), sizeof(Counters), std::byte{0});
        m_peers.counters = reinterpret_cast<Counters*>(m_counters.get());
        obstacle = openWorkspaces();
    }
    m_kernelsCanRun = obstacle.empty();
    return obstacle;
}

std::string PeerMemory::openWorkspaces() {
    const bool avoided = std::ranges::max(m_group.gather<int>(m_avoidsPeerAccess ? 1 : 0)) != 0;
    if (!avoided && m_onDevices.haveAccess()) {
        m_transport = m_sharedDevice ? transport::oneGpu : transport::peerAccess;
        m_peers.halfPacks = deviceHalfPacks;
        if (std::string obstacle = m_onDevices.allocate(m_peers); !obstacle.empty()) {
            return obstacle;
        }
        m_ipcFailure = m_onDevices.map(m_peers);
        if (m_ipcFailure.empty()) {
            return {};
        }
        m_onDevices.close();
    }
    m_transport = transport::hostMemory;
    m_peers.halfPacks = pinnedHalfPacks;
    m_peers.blocks = std::min(m_peers.blocks, mostBlocksOnHostMemory);
    return m_onHost.open(m_peers);
}

void PeerMemory::close() {
    m_kernelsCanRun = false;
    m_stream.wait();
    // This waits for all ranks, so what follows cannot stall behind a peer's kernel on a shared GPU.
    m_onDevices.close();
    m_onHost.close();
    m_counters.reset();
}

void PeerMemory::checkKernels() {
    if (!m_kernelsCanRun) {
        return;
    }
    std::uint64_t missingPeer = 0;
    m_stream.copy(&missingPeer, m_counters.get() + offsetof(Counters, missingPeer), sizeof missingPeer,
                  cudaMemcpyDeviceToHost);
    if (missingPeer != 0) {
        m_kernelsCanRun = false;
        throw PeerMissing(m_peers, missingPeer);
    }
}

} // namespace ringside
