#include "gpu/collectives/dtype.h"
#include "tests/gpu/fake_cuda/fake_cuda.h"

#include <nccl.h>

#include <barrier>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace {

using ringside::Dtype;
using Peers = std::vector<const std::byte*>;

struct Clique {
    explicit Clique(int ranks) : barrier(ranks), sent(ranks) {}

    std::barrier<> barrier;
    Peers sent;
};

std::mutex cliquesMutex;
std::map<char, std::shared_ptr<Clique>> cliquesById;

Dtype dtypeOf(ncclDataType_t type) {
    return std::map<ncclDataType_t, Dtype>{
        {ncclBfloat16, Dtype::Bfloat16}, {ncclFloat16, Dtype::Float16}, {ncclFloat32, Dtype::Float32}}
        .at(type);
}

} // namespace

struct ncclComm {
    std::shared_ptr<Clique> clique;
    std::size_t rank;

    /// Queues `receive`, which runs while every rank's send buffer can be read.
    void enqueue(cudaStream_t stream, const void* send, std::function<void(const Peers&)> receive) const {
        stream->queue.emplace_back([this, stream, send, receive = std::move(receive)] {
            clique->sent[rank] = static_cast<const std::byte*>(send);
            clique->barrier.arrive_and_wait();
            receive(clique->sent);
            clique->barrier.arrive_and_wait();
            stream->clockMs += ringside::fake::collectiveMs;
        });
    }

    ncclResult_t enqueueSum(cudaStream_t stream, const void* send, void* receive, std::size_t first, std::size_t count,
                            Dtype dtype, ncclRedOp_t operation) const {
        enqueue(stream, send, [=](const Peers& peers) {
            std::memset(receive, 0, count * sizeOf(dtype));
            for (const std::byte* peer : peers) {
                addElements(dtype, peer + first * sizeOf(dtype), receive, count);
            }
        });
        return operation == ncclSum ? ncclSuccess : ncclInvalidArgument;
    }
};

ncclResult_t ncclGetVersion(int* version) {
    *version = 22103;
    return ncclSuccess;
}

const char* ncclGetErrorString(ncclResult_t /*result*/) {
    return "an NCCL error";
}

ncclResult_t ncclGetUniqueId(ncclUniqueId* uniqueId) {
    const std::scoped_lock lock(cliquesMutex);
    // In the last byte, so that an id of the wrong size shows.
    uniqueId->internal[NCCL_UNIQUE_ID_BYTES - 1] = static_cast<char>(cliquesById.size() + 1);
    cliquesById[uniqueId->internal[NCCL_UNIQUE_ID_BYTES - 1]] = nullptr;
    return ncclSuccess;
}

ncclResult_t ncclCommInitRank(ncclComm_t* comm, int nranks, ncclUniqueId commId, int rank) {
    const std::scoped_lock lock(cliquesMutex);
    const auto found = cliquesById.find(commId.internal[NCCL_UNIQUE_ID_BYTES - 1]);
    if (found == cliquesById.end() || ringside::fake::currentDevice() != rank) {
        return ncclInvalidUsage;
    }
    if (!found->second) {
        found->second = std::make_shared<Clique>(nranks);
    }
    *comm = new ncclComm{found->second, static_cast<std::size_t>(rank)};
    ringside::fake::countHandle(1);
    return ncclSuccess;
}

ncclResult_t ncclCommDestroy(ncclComm_t comm) {
    delete comm;
    ringside::fake::countHandle(-1);
    return ncclSuccess;
}

ncclResult_t ncclCommGetAsyncError(ncclComm_t /*comm*/, ncclResult_t* asyncError) {
    *asyncError = ringside::fake::settings().peerLost ? ncclSystemError : ncclSuccess;
    return ncclSuccess;
}

ncclResult_t ncclAllReduce(const void* sendbuff, void* recvbuff, size_t count, ncclDataType_t datatype, ncclRedOp_t op,
                           ncclComm_t comm, cudaStream_t stream) {
    return comm->enqueueSum(stream, sendbuff, recvbuff, 0, count, dtypeOf(datatype), op);
}

ncclResult_t ncclReduceScatter(const void* sendbuff, void* recvbuff, size_t recvcount, ncclDataType_t datatype,
                               ncclRedOp_t op, ncclComm_t comm, cudaStream_t stream) {
    return comm->enqueueSum(stream, sendbuff, recvbuff, comm->rank * recvcount, recvcount, dtypeOf(datatype), op);
}

ncclResult_t ncclAllGather(const void* sendbuff, void* recvbuff, size_t sendcount, ncclDataType_t datatype,
                           ncclComm_t comm, cudaStream_t stream) {
    comm->enqueue(stream, sendbuff, [recvbuff, bytes = sendcount * sizeOf(dtypeOf(datatype))](const Peers& peers) {
        for (std::size_t peer = 0; peer < peers.size(); ++peer) {
            if (std::byte* place = static_cast<std::byte*>(recvbuff) + peer * bytes; place != peers[peer]) {
                std::memcpy(place, peers[peer], bytes);
            }
        }
    });
    return ncclSuccess;
}
