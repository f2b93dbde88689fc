#include "tests/gpu/fake_cuda/fake_cuda.h"

#include <atomic>
#include <cstring>
#include <string_view>

struct CUevent_st {
    double reachedMs = -1;
};

namespace {

thread_local int chosenDevice = -1;
std::atomic<int> handles = 0;

template <typename Handle>
cudaError_t create(Handle** handle) {
    *handle = new Handle;
    ++handles;
    return cudaSuccess;
}

template <typename Handle>
cudaError_t destroy(Handle* handle) {
    delete handle;
    --handles;
    return cudaSuccess;
}

} // namespace

namespace ringside::fake {

Settings& settings() {
    static Settings current;
    return current;
}

int currentDevice() {
    return chosenDevice;
}

int openHandles() {
    return handles;
}

void countHandle(int change) {
    handles += change;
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
    prop->major = 8;
    prop->minor = device;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    chosenDevice = device;
    return device < settings().gpus ? cudaSuccess : cudaErrorInvalidDevice;
}

const char* cudaGetErrorString(cudaError_t /*error*/) {
    return "a CUDA error";
}

cudaError_t cudaGetLastError() {
    return cudaSuccess;
}

cudaError_t cudaMalloc(void** devPtr, size_t size) {
    if (size > settings().largestAllocation) {
        return cudaErrorMemoryAllocation;
    }
    *devPtr = operator new(size);
    ++handles;
    return cudaSuccess;
}

cudaError_t cudaFree(void* devPtr) {
    operator delete(devPtr);
    --handles;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned /*flags*/) {
    return create(pStream);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream);
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return create(event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event);
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind /*kind*/, cudaStream_t stream) {
    stream->queue.emplace_back([=] { std::memcpy(dst, src, count); });
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    event->reachedMs = -1;
    stream->queue.emplace_back([=] { event->reachedMs = stream->clockMs; });
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
    *ms = static_cast<float>(end->reachedMs - start->reachedMs);
    return start->reachedMs < 0 || end->reachedMs < 0 ? cudaErrorNotReady : cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    if (stream->queue.empty()) {
        return cudaSuccess;
    }
    if (!settings().peerLost) {
        stream->queue.front()();
        stream->queue.pop_front();
    }
    return cudaErrorNotReady;
}
