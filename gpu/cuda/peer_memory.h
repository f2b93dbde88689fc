#pragma once

#include "gpu/cuda/cuda_backend.h"
#include "gpu/cuda/stream.h"

namespace ringside {

/// This rank's workspace, and the others' mapped over CUDA IPC. All ranks open and close it together.
class PeerMemory {
public:
    PeerMemory(RankGroup& group, Stream& stream, const GpuPlacement& placement, double patienceSeconds);

    /// Fills in `peers()`, or says why not, alike on all ranks.
    std::string open();
    void close();

    Peers& peers() { return m_peers; }
    /// Throws PeerMissing, once, if a kernel has given up.
    void checkKernels();

private:
    struct Offer;

    std::string makeOffer(Offer& offer);
    std::string map(const std::vector<Offer>& offers);

    RankGroup& m_group;
    Stream& m_stream;
    GpuPlacement m_placement;
    Peers m_peers;
    Buffer m_workspace;
    std::vector<void*> m_imported;
    bool m_kernelsCanRun = false;
};

} // namespace ringside
