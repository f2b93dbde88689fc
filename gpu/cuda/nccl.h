#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <string>

namespace ringside {

/// The part of NCCL 2.10 and later that we call, loaded at run time. It is declared here so that building needs no
/// NCCL header, and so that whichever libnccl.so.2 the user's framework runs on is the one measured.
class Nccl {
public:
    struct UniqueId {
        std::array<char, 128> bytes;
    };
    using Communicator = struct OpaqueCommunicator*;

    static constexpr int success = 0;
    static constexpr int sum = 0;
    static constexpr int float16 = 6;
    static constexpr int float32 = 7;
    static constexpr int bfloat16 = 9;

    /// Throws std::runtime_error if the library is missing or too old.
    static const Nccl& load();

    /// Such as "2.28.9".
    std::string version() const;
    /// Throws std::runtime_error, naming the call, unless `result` is success.
    void check(int result, const char* call) const;

    int (*getUniqueId)(UniqueId*) = nullptr;
    int (*commInitRank)(Communicator*, int ranks, UniqueId, int rank) = nullptr;
    int (*commDestroy)(Communicator) = nullptr;
    int (*commGetAsyncError)(Communicator, int* result) = nullptr;
    int (*allReduce)(const void*, void*, std::size_t count, int type, int operation, Communicator,
                     cudaStream_t) = nullptr;
    int (*reduceScatter)(const void*, void*, std::size_t shardCount, int type, int operation, Communicator,
                         cudaStream_t) = nullptr;
    int (*allGather)(const void*, void*, std::size_t shardCount, int type, Communicator, cudaStream_t) = nullptr;

private:
    Nccl();

    const char* (*m_getErrorString)(int) = nullptr;
    int m_versionCode = 0;
};

} // namespace ringside
