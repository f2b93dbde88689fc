#include "gpu/cuda/cuda_probe.h"

#include <fmt/core.h>

#include <stdexcept>

namespace ringside {
namespace {

std::string versionOf(int code) {
    return fmt::format("{}.{}", code / 1000, code % 1000 / 10);
}

cudaDeviceProp propertiesOf(int device) {
    cudaDeviceProp properties{};
    checkCuda(cudaGetDeviceProperties(&properties, device), "cudaGetDeviceProperties");
    return properties;
}

std::string uuidOf(const cudaDeviceProp& properties) {
    std::string text = "GPU-";
    for (std::size_t at = 0; at < sizeof properties.uuid.bytes; ++at) {
        const bool dashed = at == 4 || at == 6 || at == 8 || at == 10;
        text += fmt::format("{}{:02x}", dashed ? "-" : "", static_cast<unsigned char>(properties.uuid.bytes[at]));
    }
    return text;
}

std::vector<bool> peerAccessOf(int device, int count) {
    std::vector<bool> access;
    for (int peer = 0; peer < count; ++peer) {
        int reachable = 0;
        access.push_back(peer != device && cudaDeviceCanAccessPeer(&reachable, device, peer) == cudaSuccess &&
                         reachable != 0);
    }
    return access;
}

} // namespace

CudaSystem probeCuda() {
    // With no driver at all, the other calls say that the driver is too old.
    int driver = 0;
    checkCuda(cudaDriverGetVersion(&driver), "cudaDriverGetVersion");
    if (driver == 0) {
        throw std::runtime_error("no NVIDIA driver is installed");
    }
    CudaSystem system{.runtimeVersion = versionOf(CUDART_VERSION), .driverVersion = versionOf(driver)};

    int count = 0;
    const cudaError_t counted = cudaGetDeviceCount(&count);
    if (counted == cudaErrorNoDevice) {
        return system;
    }
    if (counted == cudaErrorInsufficientDriver) {
        throw std::runtime_error(fmt::format("the driver supports CUDA {}, and the worker was built for {}",
                                             system.driverVersion, system.runtimeVersion));
    }
    checkCuda(counted, "cudaGetDeviceCount");
    for (int device = 0; device < count; ++device) {
        const cudaDeviceProp properties = propertiesOf(device);
        system.gpus.push_back({properties.name, properties.major * 10 + properties.minor, uuidOf(properties),
                               properties.totalGlobalMem, peerAccessOf(device, count)});
    }
    return system;
}

int oldestBuiltArchitecture() {
    return RINGSIDE_OLDEST_ARCHITECTURE;
}

std::string uuidOfDevice(int device) {
    return uuidOf(propertiesOf(device));
}

int attributeOf(int device, cudaDeviceAttr attribute) {
    int value = 0;
    checkCuda(cudaDeviceGetAttribute(&value, attribute, device), "cudaDeviceGetAttribute");
    return value;
}

std::string failureOf(cudaError_t result, const char* call) {
    if (result == cudaSuccess) {
        return {};
    }
    // Clears the error, which NCCL would otherwise report as its own.
    cudaGetLastError();
    return fmt::format("{} failed: {}", call, cudaGetErrorString(result));
}

void checkCuda(cudaError_t result, const char* call) {
    if (result != cudaSuccess) {
        throw std::runtime_error(failureOf(result, call));
    }
}

} // namespace ringside
