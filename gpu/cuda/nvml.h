#pragma once

#include "gpu/collectives/gpu_reading.h"

#include <optional>
#include <string>
#include <vector>

namespace ringside {

/// Where a GPU is plugged in. A number that the driver does not tell is negative.
struct GpuSlot {
    /// Such as "00000000:01:00.0".
    std::string busId;
    std::int64_t numaNode = -1;
    /// The most that the card and the slot both allow.
    std::int64_t mostPcieGeneration = -1;
    std::int64_t mostPcieWidth = -1;
};

/// What the driver's management library tells without starting a context on any GPU. It is loaded at run time, and
/// declared here because not every CUDA Toolkit has its header. GPUs go by their UUID, since it numbers them otherwise
/// than CUDA does. Whatever it cannot tell is empty.
class Nvml {
public:
    using Device = struct OpaqueDevice*;

    Nvml();

    /// Such as "580.65.06".
    std::string driverVersion() const;
    std::optional<std::uint64_t> freeBytes(const std::string& uuid) const;
    /// Such as "python (process 4120)".
    std::vector<std::string> computeProcesses(const std::string& uuid) const;
    /// "NVLink", or the longest step of the PCIe path.
    std::string linkBetween(const std::string& uuid, const std::string& otherUuid) const;
    GpuSlot slotOf(const std::string& uuid) const;

    /// Null if it is not found.
    Device deviceWith(const std::string& uuid) const;
    GpuReading read(Device device) const;

private:
    /// Whether the function exists and succeeds.
    template <typename... Arguments>
    bool call(const char* name, Arguments... arguments) const;
    /// What the function writes through its last argument, or -1.
    template <typename Number, typename... Arguments>
    std::int64_t number(const char* name, Device device, Arguments... arguments) const;

    void* m_library;
};

} // namespace ringside
