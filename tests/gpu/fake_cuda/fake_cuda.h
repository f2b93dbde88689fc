#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

// Stand-ins for the CUDA runtime and NCCL, on host memory, between threads or processes. They exercise our host code
// and show nothing about a GPU. As on a device, queued work has not happened until it is waited for.

struct CUgraph_st {
    std::vector<std::function<void()>> nodes;
};

struct CUstream_st {
    std::deque<std::function<void()>> queue;
    std::optional<CUgraph_st> capturing;
    double clockMs = 0;
    /// It has work that never ends.
    bool stuck = false;
};

namespace ringside::fake {

/// A process starts with what RINGSIDE_STAND_IN says, such as "gpus=2 peerAccess=0".
struct Settings {
    int driverVersion = CUDART_VERSION;
    int ncclVersion = 22809;
    int gpus = 4;
    std::size_t largestAllocation = SIZE_MAX;
    bool hasDisplay = false;
    bool peerAccess = true;
    bool ipcOpens = true;
    /// IPC handles of other GPUs open, on memory that nobody else sees, and NCCL hangs where it uses peer access.
    bool peerWritesVanish = false;
    bool symmetricKernels = true;
    /// Once work is queued, streams never finish.
    bool hung = false;
    bool ncclReportsAnError = false;
    /// Only NCCL suffers from broken peer access.
    bool ncclHangsOnPeerAccess = false;
    bool ncclStarts = true;
    bool hostMemoryPins = true;
    /// Between GPUs 0 and 1, where there is peer access.
    bool nvlink = true;
    /// Of GPU 0. Each of the others has the next number.
    int architecture = 80;
    /// As NVML numbers them.
    int throttleReasons = 0;
    /// Every collective and every kernel takes this long on a warm GPU, and twice as long on a cold one.
    int operationUs = 250;
};

/// Set before any rank starts.
Settings& settings();

struct Counts {
    /// Buffers, mappings, streams, events, graphs, windows and communicators that have not been released.
    int openHandles = 0;
    int graphLaunches = 0;
    int communicatorsMade = 0;
    /// Calls that a real device would not survive, such as freeing what a peer has mapped, using a
    /// communicator after a fatal error, or ending one that a graph still holds.
    int misuses = 0;
};

/// Of this process.
Counts counts();
void count(int Counts::* what, int change = 1);

/// The device that this thread chose, or -1.
int currentDevice();
/// Whether this thread's GPU has been busy for long enough to reach its working clocks.
bool isWarm();
double operationMs();
/// Finishes the work of this thread's streams, as some calls do without being asked.
void synchronise();
/// Queues an operation, or adds it to the graph that is being captured.
void enqueue(cudaStream_t stream, const std::function<void()>& operation, double takesMs = 0);

/// What another thread or process needs to map some memory.
struct SharedName {
    int process = 0;
    int descriptor = -1;
    std::size_t bytes = 0;
    int device = -1;
};

/// Zeros.
SharedName createShared(std::size_t bytes);
void* mapShared(const SharedName& name);

} // namespace ringside::fake
