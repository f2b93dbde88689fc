#include "gpu/collectives/strategies/strategy.h"

namespace ringside {

void reduceScatterAllGather(Backend& backend, const Operands& call) {
    const std::size_t ranks = backend.group().size();
    // Reducing straight into this rank's place in the sum spares a buffer and a copy.
    std::byte* shard = call.sum + backend.group().rank() * call.shardBytes(ranks);
    backend.reduceScatter(call.input, shard, call.shardElements(ranks), call.dtype);
    backend.allGather(shard, call.sum, call.shardElements(ranks), call.dtype);
    if (call.fused()) {
        backend.fuse(call);
    }
}

} // namespace ringside
