#include "gpu/cuda/cuda_backend.h"

#include "gpu/collectives/host_memory.h"
#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/nccl.h"

#include <thread>

namespace ringside {
namespace {

using Stream = std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)>;
using TimingEvent = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

Stream createStreamOn(std::size_t device) {
    checkCuda(cudaSetDevice(static_cast<int>(device)), "cudaSetDevice");
    cudaStream_t stream = nullptr;
    checkCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    return {stream, cudaStreamDestroy};
}

TimingEvent createEvent() {
    cudaEvent_t event = nullptr;
    checkCuda(cudaEventCreate(&event), "cudaEventCreate");
    return {event, cudaEventDestroy};
}

int ncclTypeOf(Dtype dtype) {
    if (dtype == Dtype::Float32) {
        return Nccl::float32;
    }
    return dtype == Dtype::Float16 ? Nccl::float16 : Nccl::bfloat16;
}

class CudaBackend final : public Backend {
public:
    explicit CudaBackend(RankGroup& group)
        : m_rank(group.rank()), m_ranks(group.size()), m_stream(createStreamOn(m_rank)) {
        Nccl::UniqueId id{};
        if (m_rank == 0) {
            m_nccl.check(m_nccl.getUniqueId(&id), "ncclGetUniqueId");
        }
        m_nccl.check(m_nccl.commInitRank(&m_communicator, static_cast<int>(m_ranks), group.gather(id).front(),
                                         static_cast<int>(m_rank)),
                     "ncclCommInitRank");
    }

    ~CudaBackend() override { m_nccl.commDestroy(m_communicator); }

    std::string library() const override { return cudaLibrary; }

    std::string obstacle(std::size_t /*elements*/, std::size_t /*deviceBytes*/, std::size_t hostBytes) const override {
        return hostMemoryObstacle(hostBytes, m_ranks);
    }

    Buffer allocate(std::size_t bytes) override {
        void* memory = nullptr;
        const cudaError_t result = cudaMalloc(&memory, bytes);
        if (result == cudaErrorMemoryAllocation) {
            // Clears the error, which NCCL would otherwise report as its own.
            cudaGetLastError();
            memory = nullptr;
        } else {
            checkCuda(result, "cudaMalloc");
        }
        return {static_cast<std::byte*>(memory), [](std::byte* allocated) { cudaFree(allocated); }};
    }

    void upload(std::span<const std::byte> from, std::byte* to) override {
        copy(to, from.data(), from.size(), cudaMemcpyHostToDevice);
    }
    void download(const std::byte* from, std::span<std::byte> to) override {
        copy(to.data(), from, to.size(), cudaMemcpyDeviceToHost);
    }

    void allReduce(const std::byte* input, std::byte* output, std::size_t elements, Dtype dtype) override {
        m_nccl.check(
            m_nccl.allReduce(input, output, elements, ncclTypeOf(dtype), Nccl::sum, m_communicator, m_stream.get()),
            "ncclAllReduce");
    }

    void reduceScatter(const std::byte* input, std::byte* shard, std::size_t shardElements, Dtype dtype) override {
        m_nccl.check(m_nccl.reduceScatter(input, shard, shardElements, ncclTypeOf(dtype), Nccl::sum, m_communicator,
                                          m_stream.get()),
                     "ncclReduceScatter");
    }

    void allGather(std::byte* whole, std::size_t shardElements, Dtype dtype) override {
        const std::byte* shard = whole + m_rank * shardElements * sizeOf(dtype);
        m_nccl.check(m_nccl.allGather(shard, whole, shardElements, ncclTypeOf(dtype), m_communicator, m_stream.get()),
                     "ncclAllGather");
    }

    double timeUs(const std::function<void()>& work) override {
        checkCuda(cudaEventRecord(m_start.get(), m_stream.get()), "cudaEventRecord");
        work();
        checkCuda(cudaEventRecord(m_end.get(), m_stream.get()), "cudaEventRecord");
        waitForStream();
        float milliseconds = 0;
        checkCuda(cudaEventElapsedTime(&milliseconds, m_start.get(), m_end.get()), "cudaEventElapsedTime");
        return milliseconds * 1000.0;
    }

private:
    void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
        // A copy of pageable memory blocks inside CUDA, where a failed collective ahead of it would go unseen.
        waitForStream();
        checkCuda(cudaMemcpyAsync(to, from, bytes, direction, m_stream.get()), "cudaMemcpyAsync");
        waitForStream();
    }

    /// Polls, because a collective whose peer has failed never finishes. The launcher's timeout ends one that only
    /// hangs.
    void waitForStream() {
        cudaError_t state = cudaErrorNotReady;
        while ((state = cudaStreamQuery(m_stream.get())) == cudaErrorNotReady) {
            int asyncResult = Nccl::success;
            m_nccl.check(m_nccl.commGetAsyncError(m_communicator, &asyncResult), "ncclCommGetAsyncError");
            m_nccl.check(asyncResult, "an NCCL collective");
            std::this_thread::yield();
        }
        checkCuda(state, "cudaStreamQuery");
    }

    const Nccl& m_nccl = Nccl::load();
    std::size_t m_rank;
    std::size_t m_ranks;
    Stream m_stream;
    TimingEvent m_start = createEvent();
    TimingEvent m_end = createEvent();
    Nccl::Communicator m_communicator = nullptr;
};

} // namespace

std::unique_ptr<Backend> makeCudaBackend(RankGroup& group) {
    return std::make_unique<CudaBackend>(group);
}

} // namespace ringside
