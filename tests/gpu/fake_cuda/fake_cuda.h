#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <deque>
#include <functional>

// Stand-ins for the CUDA runtime and NCCL, on threads and host memory. They exercise our host code and show nothing
// about a GPU. As on a device, queued work has not happened until it is waited for.

struct CUstream_st {
    std::deque<std::function<void()>> queue;
    double clockMs = 0;
};

namespace ringside::fake {

inline constexpr double collectiveMs = 0.25;

struct Settings {
    int driverVersion = CUDART_VERSION;
    int gpus = 4;
    std::size_t largestAllocation = SIZE_MAX;
    /// Streams never finish, and NCCL reports an error.
    bool peerLost = false;
};

/// Set before any rank starts.
Settings& settings();
/// The device that this thread chose, or -1.
int currentDevice();
/// Buffers, streams, events and communicators that have not been released.
int openHandles();
void countHandle(int change);

} // namespace ringside::fake
