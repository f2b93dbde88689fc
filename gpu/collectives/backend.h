#pragma once

#include "gpu/collectives/kernels/segments.h"
#include "gpu/collectives/rank_group.h"

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>

namespace ringside {

/// Memory on a back end's device. Only the back end may look inside, and it must outlive the buffer.
using Buffer = std::unique_ptr<std::byte, std::function<void(std::byte*)>>;
using Work = std::function<void()>;

struct BackendOptions {
    /// The strategy that the process is given over to, if it needs the library set up in a way of its own.
    std::string soleStrategy;
    /// The process only finds out what the library would run, and times nothing.
    bool survey = false;
    bool graphs = true;
    /// For the device to finish. Kernels wait half as long for a peer, so that theirs is the error that is seen.
    double deadlineSeconds = 120;
    /// This rank's GPU, if it is not the one with the rank's number.
    std::optional<int> device;
    /// How many the ranks are spread over, evenly but for the last.
    std::size_t hosts = 1;
};

inline constexpr const char* needsOneHost = "this kernel needs all ranks on one host";

/// A kernel gave up waiting. The workspaces are of no more use.
class PeerMissing : public std::runtime_error {
public:
    PeerMissing(const Peers& peers, std::uint64_t missingPeer);
};

/// The library has no algorithm for a call, which all ranks find alike. It can still serve other calls.
class LibraryRefusal : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// One rank's device and collective library. Work runs in the order of the calls, and may finish later. Every call
/// throws std::runtime_error when the device or the library fails.
class Backend {
public:
    explicit Backend(RankGroup& group) : m_group(group) {}
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    RankGroup& group() const { return m_group; }
    /// "MPI" or "NCCL".
    virtual std::string_view library() const = 0;
    /// Why a tensor cannot be measured, given what it needs on the device and beside it; empty if it can.
    virtual std::string obstacle(std::size_t elements, std::size_t deviceBytes, std::size_t hostBytes) const = 0;
    /// Whether the fusion's FP8 or FP4 conversion is done in software.
    virtual bool emulates(Fusion fusion) = 0;

    /// All ranks call it together. Null when the device is out of memory.
    virtual Buffer allocate(std::size_t bytes) = 0;
    virtual void fill(std::byte* to, std::size_t bytes, std::byte value) = 0;
    /// Both copies wait for earlier calls, and have finished when they return.
    virtual void upload(std::span<const std::byte> from, std::byte* to) = 0;
    virtual void download(const std::byte* from, std::span<std::byte> to) = 0;

    // The library's collectives. Reductions are sums.
    virtual void allReduce(const std::byte* input, std::byte* output, std::size_t elements, Dtype dtype) = 0;
    virtual void reduceScatter(const std::byte* input, std::byte* shard, std::size_t shardElements, Dtype dtype) = 0;
    /// In place if `shard` already stands where it belongs in `whole`.
    virtual void allGather(const std::byte* shard, std::byte* whole, std::size_t shardElements, Dtype dtype) = 0;
    virtual void allToAll(const std::byte* input, std::byte* output, std::size_t shardElements, Dtype dtype) = 0;
    /// In a survey: what the library ran for the last all-reduce in place of `soleStrategy`; empty if it ran that, or
    /// if this rank cannot tell.
    virtual std::string substitution() { return {}; }

    /// Why Ringside's own kernels cannot run; empty if they can. All ranks must make the first call together, which
    /// maps their workspaces and proves them with real round trips.
    const std::string& peerObstacle();
    /// Needs an empty `peerObstacle`.
    virtual void runPeerKernel(PeerKernel kernel, const Operands& call) = 0;
    /// The call's fusion alone, on its `sum`.
    virtual void fuse(const Operands& call) = 0;

    /// What repeats `work` at the least cost to the host. It must not outlive the buffers that `work` uses.
    virtual Work record(Work work) { return work; }
    /// How long the device takes to finish what `work` asks of it.
    virtual double timeUs(const Work& work) = 0;

    /// Releases what the ranks share. It waits for all of them, which is why no destructor calls it.
    virtual void finish() = 0;

protected:
    /// Maps the workspaces into `peers()`, or says why not, alike on all ranks.
    virtual std::string connectPeers() = 0;
    virtual Peers& peers() = 0;

private:
    RankGroup& m_group;
    std::optional<std::string> m_peerObstacle;
};

} // namespace ringside
