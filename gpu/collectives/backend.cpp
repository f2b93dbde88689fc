#include "gpu/collectives/backend.h"

#include "core/catalog/strategies.h"
#include "gpu/collectives/checks/exercise.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

namespace ringside {
namespace {

constexpr std::uint64_t longestProofWaitNs = 10'000'000'000;

/// Drivers can claim peer access and then drop the writes. Between them the kernels load, store and signal across every
/// pair of ranks, in both halves.
std::string roundTripFault(Backend& backend) {
    RankGroup& group = backend.group();
    const Tensors tensors(backend, {.rows = group.size(), .hidden = 64});
    std::string fault = tensors.obstacle();
    std::uint32_t seed = 0;
    // On a GPU the push has halves of its own, so it runs twice to use both.
    std::vector<PeerKernel> kernels(allPeerKernels.begin() + 1, allPeerKernels.end());
    kernels.insert(kernels.end(), 2, PeerKernel::OneShotPush);
    for (const PeerKernel kernel : kernels) {
        if (!fault.empty()) {
            break;
        }
        const Exercise exercise(tensors, Inputs::WholeNumbers, ++seed);
        exercise.load();
        try {
            backend.runPeerKernel(kernel, tensors.call());
            fault = exercise.findMismatch();
        } catch (const PeerMissing& error) {
            fault = error.what();
        }
        fault = group.firstComplaint(fault);
    }
    return fault.empty() ? "" : fmt::format("the round trip through {} failed: {}", backend.kernelTransport(), fault);
}

} // namespace

PeerMissing::PeerMissing(const Peers& peers, std::uint64_t missingPeer)
    : std::runtime_error(fmt::format("the kernel of rank {} heard nothing from rank {} in {} s", peers.rank,
                                     missingPeer - 1, static_cast<double>(peers.patienceNs) / 1e9)) {}

const std::string& Backend::peerObstacle() {
    if (m_peerObstacle) {
        return *m_peerObstacle;
    }
    std::string obstacle =
        m_group.size() > mostPeers ? fmt::format("this kernel takes at most {} ranks", mostPeers) : connectPeers();
    if (obstacle.empty()) {
        std::uint64_t& patienceNs = peers().patienceNs;
        const std::uint64_t usualNs = std::exchange(patienceNs, std::min(patienceNs, longestProofWaitNs));
        obstacle = roundTripFault(*this);
        m_failedRoundTrip = !obstacle.empty();
        patienceNs = usualNs;
    }
    return m_peerObstacle.emplace(std::move(obstacle));
}

} // namespace ringside
