#include "gpu/cuda/stream.h"

#include "gpu/cuda/cuda_probe.h"

#include <fmt/core.h>

#include <chrono>
#include <thread>

namespace ringside {
namespace {

cudaStream_t createStreamOn(int device) {
    checkCuda(cudaSetDevice(device), "cudaSetDevice");
    cudaStream_t stream = nullptr;
    checkCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    return stream;
}

} // namespace

Stream::Stream(int device, double deadlineSeconds, Work whileWaiting)
    : m_device(device), m_deadlineSeconds(deadlineSeconds), m_whileWaiting(std::move(whileWaiting)),
      m_stream(createStreamOn(device), cudaStreamDestroy) {}

Stream::Event Stream::createEvent() {
    cudaEvent_t event = nullptr;
    checkCuda(cudaEventCreate(&event), "cudaEventCreate");
    return {event, cudaEventDestroy};
}

Buffer Stream::allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t result = cudaMalloc(&memory, bytes);
    if (result == cudaErrorMemoryAllocation) {
        // Clears the error, which NCCL would otherwise report as its own.
        cudaGetLastError();
        return nullptr;
    }
    checkCuda(result, "cudaMalloc");
    return {static_cast<std::byte*>(memory), [this](std::byte* allocated) {
                if (!m_stuck) {
                    cudaFree(allocated);
                }
            }};
}

void Stream::fill(std::byte* to, std::size_t bytes, std::byte value) const {
    checkCuda(cudaMemsetAsync(to, std::to_integer<int>(value), bytes, get()), "cudaMemsetAsync");
}

void Stream::copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
    // A copy of pageable memory blocks inside CUDA, where a failed collective ahead of it would go unseen.
    wait();
    checkCuda(cudaMemcpyAsync(to, from, bytes, direction, get()), "cudaMemcpyAsync");
    wait();
}

Work Stream::capture(const Work& work) {
    // NCCL's own threads go on calling CUDA meanwhile, which the global mode forbids.
    checkCuda(cudaStreamBeginCapture(get(), cudaStreamCaptureModeThreadLocal), "cudaStreamBeginCapture");
    work();
    cudaGraph_t captured = nullptr;
    checkCuda(cudaStreamEndCapture(get(), &captured), "cudaStreamEndCapture");
    const std::unique_ptr<CUgraph_st, cudaError_t (*)(cudaGraph_t)> graph(captured, cudaGraphDestroy);
    cudaGraphExec_t instance = nullptr;
    checkCuda(cudaGraphInstantiateWithFlags(&instance, graph.get(), 0), "cudaGraphInstantiateWithFlags");
    const std::shared_ptr<CUgraphExec_st> executable(instance, cudaGraphExecDestroy);
    // Otherwise the first launch would upload it, while the peers' kernels are already waiting.
    checkCuda(cudaGraphUpload(instance, get()), "cudaGraphUpload");
    wait();
    return [this, executable] { checkCuda(cudaGraphLaunch(executable.get(), get()), "cudaGraphLaunch"); };
}

double Stream::timeUs(const Work& work) {
    checkCuda(cudaEventRecord(m_start.get(), get()), "cudaEventRecord");
    work();
    checkCuda(cudaEventRecord(m_end.get(), get()), "cudaEventRecord");
    wait();
    float milliseconds = 0;
    checkCuda(cudaEventElapsedTime(&milliseconds, m_start.get(), m_end.get()), "cudaEventElapsedTime");
    return milliseconds * 1000.0;
}

void Stream::wait() {
    // It polls, because a collective whose peer has failed never finishes.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(m_deadlineSeconds);
    m_stuck = true;
    cudaError_t state = cudaErrorNotReady;
    while ((state = cudaStreamQuery(get())) == cudaErrorNotReady) {
        m_whileWaiting();
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error(fmt::format("GPU {} did not finish in {} s", m_device, m_deadlineSeconds));
        }
        std::this_thread::yield();
    }
    checkCuda(state, "a kernel");
    m_stuck = false;
}

} // namespace ringside
