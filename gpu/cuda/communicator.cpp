#include "gpu/cuda/communicator.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t windowAlignment = 4096;

int typeOf(Dtype dtype) {
    if (dtype == Dtype::Float32) {
        return Nccl::float32;
    }
    return dtype == Dtype::Float16 ? Nccl::float16 : Nccl::bfloat16;
}

} // namespace

Communicator::Communicator(RankGroup& group, Stream& stream) : m_group(group), m_stream(stream) {
    Nccl::UniqueId id{};
    if (group.rank() == 0) {
        m_nccl.check(m_nccl.getUniqueId(&id), "ncclGetUniqueId");
    }
    m_nccl.check(m_nccl.commInitRank(&m_handle, static_cast<int>(group.size()), group.gather(id).front(),
                                     static_cast<int>(group.rank())),
                 "ncclCommInitRank");
}

void Communicator::allReduce(const std::byte* input, std::byte* output, std::size_t elements, Dtype dtype) const {
    m_nccl.check(m_nccl.allReduce(input, output, elements, typeOf(dtype), Nccl::sum, m_handle, m_stream.get()),
                 "ncclAllReduce");
}

void Communicator::reduceScatter(const std::byte* input, std::byte* shard, std::size_t shardElements,
                                 Dtype dtype) const {
    m_nccl.check(m_nccl.reduceScatter(input, shard, shardElements, typeOf(dtype), Nccl::sum, m_handle, m_stream.get()),
                 "ncclReduceScatter");
}

void Communicator::allGather(const std::byte* shard, std::byte* whole, std::size_t shardElements, Dtype dtype) const {
    m_nccl.check(m_nccl.allGather(shard, whole, shardElements, typeOf(dtype), m_handle, m_stream.get()),
                 "ncclAllGather");
}

// Sends and receives, because ncclAlltoAll came only with 2.28.
void Communicator::allToAll(const std::byte* input, std::byte* output, std::size_t shardElements, Dtype dtype) const {
    m_nccl.check(m_nccl.groupStart(), "ncclGroupStart");
    for (int peer = 0; peer < static_cast<int>(m_group.size()); ++peer) {
        const std::size_t offset = peer * shardElements * sizeOf(dtype);
        m_nccl.check(m_nccl.send(input + offset, shardElements, typeOf(dtype), peer, m_handle, m_stream.get()),
                     "ncclSend");
        m_nccl.check(m_nccl.receive(output + offset, shardElements, typeOf(dtype), peer, m_handle, m_stream.get()),
                     "ncclRecv");
    }
    m_nccl.check(m_nccl.groupEnd(), "ncclGroupEnd");
}

Buffer Communicator::allocateSymmetric(std::size_t bytes) {
    bytes = roundUp(bytes, windowAlignment);
    void* memory = nullptr;
    const int result = m_nccl.memAlloc(&memory, bytes);
    // Registering waits for every rank, so none may start unless all can.
    if (std::ranges::count(m_group.gather(result), Nccl::success) < static_cast<std::ptrdiff_t>(m_group.size())) {
        if (result == Nccl::success) {
            m_nccl.check(m_nccl.memFree(memory), "ncclMemFree");
        }
        cudaGetLastError();
        return nullptr;
    }
    Nccl::Window window = nullptr;
    m_nccl.check(m_nccl.windowRegister(m_handle, memory, bytes, &window, Nccl::symmetricWindow),
                 "ncclCommWindowRegister");
    return {static_cast<std::byte*>(memory), [this, window](std::byte* allocated) {
                if (m_stream.stuck()) {
                    return;
                }
                if (window) {
                    m_nccl.windowDeregister(m_handle, window);
                }
                m_nccl.memFree(allocated);
            }};
}

void Communicator::checkProgress() const {
    int result = Nccl::success;
    m_nccl.check(m_nccl.commGetAsyncError(m_handle, &result), "ncclCommGetAsyncError");
    m_nccl.check(result, "an NCCL collective");
}

void Communicator::destroy() {
    m_nccl.check(m_nccl.commDestroy(m_handle), "ncclCommDestroy");
}

} // namespace ringside
