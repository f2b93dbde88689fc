#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <vector>

namespace ringside {

struct Gpu {
    std::string name;
    /// 90 for compute capability 9.0.
    int architecture = 0;
    /// As nvidia-smi prints it.
    std::string uuid;
    std::size_t totalBytes = 0;
    /// To each GPU; false to itself.
    std::vector<bool> peerAccess;
};

struct CudaSystem {
    std::vector<Gpu> gpus;
    std::string runtimeVersion;
    /// The newest CUDA version that the driver supports.
    std::string driverVersion;
};

/// Throws std::runtime_error that says in plain words why CUDA cannot be used.
CudaSystem probeCuda();

/// Throws std::runtime_error, naming the call, unless `result` is success.
void checkCuda(cudaError_t result, const char* call);

} // namespace ringside
