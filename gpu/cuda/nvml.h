#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ringside {

/// What the driver's management library tells without starting a context on any GPU. It is loaded at run time, and
/// declared here because not every CUDA Toolkit has its header. GPUs go by their UUID, since it numbers them otherwise
/// than CUDA does. Whatever it cannot tell is empty.
class Nvml {
public:
    Nvml();

    /// Such as "580.65.06".
    std::string driverVersion() const;
    std::optional<std::uint64_t> freeBytes(const std::string& uuid) const;
    /// Such as "python (process 4120)".
    std::vector<std::string> computeProcesses(const std::string& uuid) const;
    /// "NVLink", or the longest step of the PCIe path.
    std::string linkBetween(const std::string& uuid, const std::string& otherUuid) const;

private:
    using Device = struct OpaqueDevice*;

    /// Whether the function exists and succeeds.
    template <typename... Arguments>
    bool call(const char* name, Arguments... arguments) const;
    Device deviceWith(const std::string& uuid) const;

    void* m_library;
};

} // namespace ringside
