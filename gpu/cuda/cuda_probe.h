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

/// 75 if the oldest GPUs that our kernels are compiled for have compute capability 7.5.
int oldestBuiltArchitecture();

// These throw std::runtime_error if CUDA fails.
std::string uuidOfDevice(int device);
int attributeOf(int device, cudaDeviceAttr attribute);

/// For a call whose failure is an answer and not an error: why it failed; empty if it did not.
std::string failureOf(cudaError_t result, const char* call);
/// Throws std::runtime_error, naming the call, unless `result` is success.
void checkCuda(cudaError_t result, const char* call);

} // namespace ringside
