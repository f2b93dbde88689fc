#pragma once

#include "gpu/collectives/dtype.h"

#include <functional>
#include <memory>
#include <span>
#include <string>

namespace ringside {

/// Memory on a back end's device. Only the back end may look inside.
using Buffer = std::unique_ptr<std::byte, void (*)(std::byte*)>;

/// One rank's device and collective library. Collectives are sums, run in the order of the calls, and may finish later.
/// Every call throws std::runtime_error when the device or the library fails.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// "MPI" or "NCCL".
    virtual std::string library() const = 0;
    /// Why a tensor cannot be measured, given what it needs on the device and beside it; empty if it can.
    virtual std::string obstacle(std::size_t elements, std::size_t deviceBytes, std::size_t hostBytes) const = 0;

    /// Null when the device is out of memory.
    virtual Buffer allocate(std::size_t bytes) = 0;
    /// Both copies wait for earlier calls, and have finished when they return.
    virtual void upload(std::span<const std::byte> from, std::byte* to) = 0;
    virtual void download(const std::byte* from, std::span<std::byte> to) = 0;

    virtual void allReduce(const std::byte* input, std::byte* output, std::size_t elements, Dtype dtype) = 0;
    virtual void reduceScatter(const std::byte* input, std::byte* shard, std::size_t shardElements, Dtype dtype) = 0;
    /// In place: this rank's shard already stands where it belongs in `whole`.
    virtual void allGather(std::byte* whole, std::size_t shardElements, Dtype dtype) = 0;

    /// How long the device takes to finish what `work` asks of it.
    virtual double timeUs(const std::function<void()>& work) = 0;
};

} // namespace ringside
