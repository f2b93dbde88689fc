#include "gpu/collectives/strategy.h"

namespace ringside {

void reduceScatterAllGather(Backend& backend, const AllReduce& call) {
    // Reducing straight into this rank's place in the output spares a buffer and a copy.
    std::byte* shard = call.output + call.rank * call.shardElements() * sizeOf(call.dtype);
    backend.reduceScatter(call.input, shard, call.shardElements(), call.dtype);
    backend.allGather(call.output, call.shardElements(), call.dtype);
}

} // namespace ringside
