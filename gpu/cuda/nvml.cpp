#include "gpu/cuda/nvml.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <bit>
#include <map>

namespace ringside {
namespace {

struct Memory {
    std::uint64_t total = 0;
    std::uint64_t free = 0;
    std::uint64_t used = 0;
};

struct Process {
    unsigned id = 0;
    std::uint64_t usedBytes = 0;
    unsigned gpuInstance = 0;
    unsigned computeInstance = 0;
};

struct PciInfo {
    std::array<char, 16> legacyBusId{};
    /// The domain, bus, device, and two ids.
    std::array<unsigned, 5> numbers{};
    std::array<char, 32> busId{};
};

constexpr int nvlinkCapability = 2;
constexpr int smClock = 1;
constexpr int memoryClock = 2;
constexpr int dieSensor = 0;
constexpr unsigned nodeScope = 0;

} // namespace

template <typename... Arguments>
bool Nvml::call(const char* name, Arguments... arguments) const {
    const auto function = m_library ? reinterpret_cast<int (*)(Arguments...)>(dlsym(m_library, name)) : nullptr;
    return function && function(arguments...) == 0;
}

template <typename Number, typename... Arguments>
std::int64_t Nvml::number(const char* name, Device device, Arguments... arguments) const {
    Number value = 0;
    return device && call(name, device, arguments..., &value) ? static_cast<std::int64_t>(value) : -1;
}

Nvml::Nvml() : m_library(dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL)) {
    if (!call("nvmlInitWithFlags", 0U)) {
        m_library = nullptr;
    }
}

Nvml::Device Nvml::deviceWith(const std::string& uuid) const {
    Device device = nullptr;
    return call("nvmlDeviceGetHandleByUUID", uuid.c_str(), &device) ? device : nullptr;
}

std::string Nvml::driverVersion() const {
    std::array<char, 81> text{};
    return call("nvmlSystemGetDriverVersion", text.data(), 80U) ? text.data() : "";
}

std::optional<std::uint64_t> Nvml::freeBytes(const std::string& uuid) const {
    Memory memory;
    Device device = deviceWith(uuid);
    return device && call("nvmlDeviceGetMemoryInfo", device, &memory) ? std::optional(memory.free) : std::nullopt;
}

std::vector<std::string> Nvml::computeProcesses(const std::string& uuid) const {
    std::vector<Process> processes(512);
    auto count = static_cast<unsigned>(processes.size());
    Device device = deviceWith(uuid);
    const bool listed =
        device != nullptr && call("nvmlDeviceGetComputeRunningProcesses_v2", device, &count, processes.data());
    processes.resize(listed ? count : 0);
    std::vector<std::string> names;
    for (const Process& process : processes) {
        std::array<char, 1025> path{};
        // Arguments may follow the program, and may hold secrets.
        std::string name = call("nvmlSystemGetProcessName", process.id, path.data(), 1024U) ? path.data() : "";
        name = name.substr(0, name.find(' '));
        name = name.substr(name.rfind('/') + 1);
        names.push_back(name.empty() ? fmt::format("process {}", process.id)
                                     : fmt::format("{} (process {})", name, process.id));
    }
    return names;
}

std::string Nvml::linkBetween(const std::string& uuid, const std::string& otherUuid) const {
    static const std::map<int, std::string> ancestors{{0, "one board"},      {10, "PCIe switch"},
                                                      {20, "PCIe switches"}, {30, "host bridge"},
                                                      {40, "host bridges"},  {50, "across sockets"}};
    Device one = deviceWith(uuid);
    Device other = deviceWith(otherUuid);
    if (!one || !other || one == other) {
        return {};
    }
    if (int status = -1; call("nvmlDeviceGetP2PStatus", one, other, nvlinkCapability, &status) && status == 0) {
        return "NVLink";
    }
    int level = -1;
    return call("nvmlDeviceGetTopologyCommonAncestor", one, other, &level) && ancestors.contains(level)
               ? ancestors.at(level)
               : "";
}

GpuSlot Nvml::slotOf(const std::string& uuid) const {
    Device device = deviceWith(uuid);
    GpuSlot slot{.mostPcieGeneration = number<unsigned>("nvmlDeviceGetMaxPcieLinkGeneration", device),
                 .mostPcieWidth = number<unsigned>("nvmlDeviceGetMaxPcieLinkWidth", device)};
    if (PciInfo pci; device && call("nvmlDeviceGetPciInfo_v3", device, &pci)) {
        slot.busId = pci.busId.data();
    }
    // nvmlDeviceGetNumaNodeId would answer only for a GPU whose own memory is a node.
    if (std::uint64_t nodes = 0;
        device && call("nvmlDeviceGetMemoryAffinity", device, 1U, &nodes, nodeScope) && std::has_single_bit(nodes)) {
        slot.numaNode = std::countr_zero(nodes);
    }
    return slot;
}

GpuReading Nvml::read(Device device) const {
    // Drivers before 535 have only the second name, and newer ones deprecate it.
    const std::int64_t reasons = number<std::uint64_t>("nvmlDeviceGetCurrentClocksEventReasons", device);
    return {.smClockMhz = number<unsigned>("nvmlDeviceGetClockInfo", device, smClock),
            .memoryClockMhz = number<unsigned>("nvmlDeviceGetClockInfo", device, memoryClock),
            .powerMilliwatts = number<unsigned>("nvmlDeviceGetPowerUsage", device),
            .temperatureC = number<unsigned>("nvmlDeviceGetTemperature", device, dieSensor),
            .throttleReasons =
                reasons >= 0 ? reasons : number<std::uint64_t>("nvmlDeviceGetCurrentClocksThrottleReasons", device),
            .pcieGeneration = number<unsigned>("nvmlDeviceGetCurrPcieLinkGeneration", device),
            .pcieWidth = number<unsigned>("nvmlDeviceGetCurrPcieLinkWidth", device)};
}

} // namespace ringside
