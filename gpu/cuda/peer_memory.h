#pragma once

#include "gpu/cuda/device_workspaces.h"
#include "gpu/cuda/host_workspaces.h"

namespace ringside {

/// The memory through which our kernels meet: on the GPUs where they all reach each other, and otherwise on the host.
/// All ranks open and close it together.
class PeerMemory {
public:
    PeerMemory(RankGroup& group, Stream& stream, const BackendOptions& options);

    /// Fills in `peers()`, or says why not, alike on all ranks.
    std::string open();
    void close();

    Peers& peers() { return m_peers; }
    std::string_view transport() const { return m_transport; }
    const std::string& ipcFailure() const { return m_ipcFailure; }
    /// Throws PeerMissing, once, if a kernel has given up.
    void checkKernels();

private:
    std::string openWorkspaces();

    RankGroup& m_group;
    Stream& m_stream;
    bool m_sharedDevice;
    bool m_avoidsPeerAccess;
    Peers m_peers;
    Buffer m_counters;
    DeviceWorkspaces m_onDevices;
    HostWorkspaces m_onHost;
    std::string_view m_transport;
    std::string m_ipcFailure;
    bool m_kernelsCanRun = false;
};

} // namespace ringside
