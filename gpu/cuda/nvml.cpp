#include "gpu/cuda/nvml.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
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

constexpr int nvlinkCapability = 2;

} // namespace

template <typename... Arguments>
bool Nvml::call(const char* name, Arguments... arguments) const {
    const auto function = m_library ? reinterpret_cast<int (*)(Arguments...)>(dlsym(m_library, name)) : nullptr;
    return function && function(arguments...) == 0;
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

} // namespace ringside
