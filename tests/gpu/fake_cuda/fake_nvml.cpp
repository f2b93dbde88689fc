// A stand-in for the driver's management library, on invented GPUs: 0 and 1 share an NVLink, and 2 is in use.

#include "tests/gpu/fake_cuda/fake_cuda.h"

#include <array>
#include <cstdint>
#include <string>

using namespace ringside::fake;

namespace {

/// A handle points at its GPU's number.
constexpr std::array numbers{0, 1, 2, 3, 4, 5, 6, 7};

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
    *status = *one + *other == 1 && settings().nvlink && settings().peerAccess ? 0 : 5;
    return 0;
}

int nvmlDeviceGetTopologyCommonAncestor(const int* /*one*/, const int* /*other*/, int* level) {
    *level = 30;
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name.
int nvmlDeviceGetPciInfo_v3(const int* device, char* info) {
    constexpr std::size_t busIdOffset = 36;
    return copyText("00000000:0" + std::to_string(*device + 1) + ":00.0", info + busIdOffset, 32);
}

int nvmlDeviceGetMemoryAffinity(const int* device, unsigned /*words*/, std::uint64_t* nodes, unsigned /*scope*/) {
    *nodes = *device < 2 ? 1 : 2;
    return 0;
}

int nvmlDeviceGetMaxPcieLinkGeneration(const int* /*device*/, unsigned* generation) {
    *generation = 4;
    return 0;
}

int nvmlDeviceGetMaxPcieLinkWidth(const int* /*device*/, unsigned* width) {
    *width = 16;
    return 0;
}

/// An idle GPU saves power on its link too.
int nvmlDeviceGetCurrPcieLinkGeneration(const int* /*device*/, unsigned* generation) {
    *generation = isWarm() ? 4 : 1;
    return 0;
}

/// GPU 1 is on a narrow riser.
int nvmlDeviceGetCurrPcieLinkWidth(const int* device, unsigned* width) {
    *width = *device == 1 ? 4 : 16;
    return 0;
}

int nvmlDeviceGetClockInfo(const int* device, int clock, unsigned* megahertz) {
    constexpr int memoryClock = 2;
    const int workingMhz = clock == memoryClock ? 9000 : 1800 - 15 * *device;
    *megahertz = isWarm() ? workingMhz : 210;
    return 0;
}

int nvmlDeviceGetPowerUsage(const int* device, unsigned* milliwatts) {
    *milliwatts = 200'500 + 1000 * *device;
    return 0;
}

int nvmlDeviceGetTemperature(const int* device, int /*sensor*/, unsigned* celsius) {
    *celsius = 60 - *device;
    return 0;
}

/// It has only the older name. GPU 1 is the one that is throttled, and the others say that they are idle.
int nvmlDeviceGetCurrentClocksThrottleReasons(const int* device, std::uint64_t* reasons) {
    *reasons = *device == 1 ? settings().throttleReasons : 1;
    return 0;
}
}
