#include "gpu/cuda/cuda_probe.h"

#include <fmt/core.h>

#include <stdexcept>

namespace ringside {
namespace {

std::string versionOf(int code) {
    return fmt::format("{}.{}", code / 1000, code % 1000 / 10);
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
        cudaDeviceProp properties{};
        checkCuda(cudaGetDeviceProperties(&properties, device), "cudaGetDeviceProperties");
        system.gpus.push_back({properties.name, properties.major * 10 + properties.minor});
    }
    return system;
}

void checkCuda(cudaError_t result, const char* call) {
    if (result != cudaSuccess) {
        throw std::runtime_error(fmt::format("{} failed: {}", call, cudaGetErrorString(result)));
    }
}

} // namespace ringside
