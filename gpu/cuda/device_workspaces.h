#pragma once

#include "gpu/cuda/stream.h"

namespace ringside {

/// A workspace on each rank's GPU, which the others map over CUDA IPC. All ranks make each call together, and get the
/// same answer.
class DeviceWorkspaces {
public:
    DeviceWorkspaces(RankGroup& group, Stream& stream, bool oneProcess)
        : m_group(group), m_stream(stream), m_oneProcess(oneProcess) {}

    /// Whether the driver claims that every rank's GPU reaches every other's.
    bool haveAccess() const;
    /// Why there is no memory for them; empty if there is.
    std::string allocate(const Peers& peers);
    /// Fills in `peers.workspaces`, or says why the processes cannot share them, as in some containers.
    std::string map(Peers& peers);
    void close();

private:
    RankGroup& m_group;
    Stream& m_stream;
    bool m_oneProcess;
    Buffer m_own;
    std::vector<void*> m_imported;
};

} // namespace ringside
