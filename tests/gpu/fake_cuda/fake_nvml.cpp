// A stand-in for the driver's management library, on invented GPUs: 0 and 1 share an NVLink, and 2 is in use.

#include <array>
#include <cstdint>
#include <string_view>

namespace {

/// A handle points at its GPU's number.
constexpr std::array numbers{0, 1, 2, 3};

int copyText(std::string_view text, char* to, unsigned room) {
    to[text.copy(to, room - 1)] = 0;
    return 0;
}

} // namespace

extern "C" {

int nvmlInitWithFlags(unsigned /*flags*/) {
    return 0;
}

int nvmlSystemGetDriverVersion(char* version, unsigned room) {
    return copyText("1.2.3", version, room);
}

int nvmlDeviceGetHandleByUUID(const char* uuid, const int** device) {
    *device = &numbers.at(std::string_view(uuid).back() - '0');
    return 0;
}

/// Total, free and used.
int nvmlDeviceGetMemoryInfo(const int* /*device*/, std::array<std::uint64_t, 3>* memory) {
    *memory = {std::uint64_t{8} << 30U, std::uint64_t{7} << 30U, std::uint64_t{1} << 30U};
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name.
int nvmlDeviceGetComputeRunningProcesses_v2(const int* device, unsigned* count, unsigned* firstId) {
    *count = *device == 2 ? 1 : 0;
    *firstId = 42;
    return 0;
}

int nvmlSystemGetProcessName(unsigned /*id*/, char* name, unsigned room) {
    return copyText("/usr/bin/python --api-key invented", name, room);
}

int nvmlDeviceGetP2PStatus(const int* one, const int* other, int /*capability*/, int* status) {
    *status = *one + *other == 1 ? 0 : 5;
    return 0;
}

int nvmlDeviceGetTopologyCommonAncestor(const int* /*one*/, const int* /*other*/, int* level) {
    *level = 30;
    return 0;
}
}
