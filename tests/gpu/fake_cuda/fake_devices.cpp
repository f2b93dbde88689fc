#include "tests/gpu/fake_cuda/fake_cuda.h"

#include <iostream>
#include <map>
#include <mutex>
#include <sstream>
#include <string_view>

namespace {

thread_local int chosenDevice = -1;
std::mutex countsMutex;
ringside::fake::Counts currentCounts;

ringside::fake::Settings settingsInEnvironment() {
    using ringside::fake::Settings;
    static const std::map<std::string, int Settings::*> numbers{{"gpus", &Settings::gpus},
                                                                {"architecture", &Settings::architecture},
                                                                {"throttleReasons", &Settings::throttleReasons},
                                                                {"operationUs", &Settings::operationUs}};
    static const std::map<std::string, bool Settings::*> switches{
        {"peerAccess", &Settings::peerAccess},
        {"peerWritesVanish", &Settings::peerWritesVanish},
        {"ncclHangsOnPeerAccess", &Settings::ncclHangsOnPeerAccess},
        {"ncclStarts", &Settings::ncclStarts},
        {"hung", &Settings::hung},
        {"ipcOpens", &Settings::ipcOpens},
        {"hostMemoryPins", &Settings::hostMemoryPins},
        {"nvlink", &Settings::nvlink}};
    Settings settings;
    const char* text = std::getenv("RINGSIDE_STAND_IN");
    std::istringstream words(text ? text : "");
    int value = 0;
    for (std::string name; std::getline(words >> std::ws, name, '=') >> value;) {
        if (numbers.contains(name)) {
            settings.*numbers.at(name) = value;
        } else {
            settings.*switches.at(name) = value != 0;
        }
    }
    return settings;
}

} // namespace

namespace ringside::fake {

Settings& settings() {
    static Settings current = settingsInEnvironment();
    return current;
}

Counts counts() {
    const std::scoped_lock lock(countsMutex);
    return currentCounts;
}

void count(int Counts::* what, int change) {
    const std::scoped_lock lock(countsMutex);
    currentCounts.*what += change;
}

int currentDevice() {
    return chosenDevice;
}

} // namespace ringside::fake

using ringside::fake::settings;

cudaError_t cudaDriverGetVersion(int* driverVersion) {
    *driverVersion = settings().driverVersion;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
    *count = settings().gpus;
    if (settings().driverVersion < CUDART_VERSION) {
        return cudaErrorInsufficientDriver;
    }
    return *count == 0 ? cudaErrorNoDevice : cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
    *prop = {};
    std::string_view("Invented GPU").copy(prop->name, sizeof prop->name - 1);
    prop->major = (settings().architecture + device) / 10;
    prop->minor = (settings().architecture + device) % 10;
    prop->uuid.bytes[15] = static_cast<char>(device);
    prop->totalGlobalMem = std::size_t{8} << 30U;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) {
    if (attr == cudaDevAttrKernelExecTimeout) {
        *value = settings().hasDisplay ? 1 : 0;
        return cudaSuccess;
    }
    // The devices differ, so that ranks which sized their grids alone would disagree.
    *value = 2 + device;
    return attr == cudaDevAttrMultiProcessorCount ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaDeviceCanAccessPeer(int* canAccessPeer, int device, int peerDevice) {
    *canAccessPeer = device != peerDevice && settings().peerAccess ? 1 : 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    if (const char* rank = std::getenv("OMPI_COMM_WORLD_RANK"); rank && std::getenv("NCCL_STAND_IN_TELLS")) {
        std::cerr << "rank " + std::string(rank) + " is on GPU " + std::to_string(device) + "\n";
    }
    chosenDevice = device;
    return device < settings().gpus ? cudaSuccess : cudaErrorInvalidDevice;
}

const char* cudaGetErrorString(cudaError_t /*error*/) {
    return "a CUDA error";
}

cudaError_t cudaGetLastError() {
    return cudaSuccess;
}
