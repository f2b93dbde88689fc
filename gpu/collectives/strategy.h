#pragma once

#include "gpu/collectives/backend.h"

#include <vector>

namespace ringside {

/// One out-of-place all-reduce, as one rank sees it. Both buffers hold `paddedElements()`.
struct AllReduce {
    const std::byte* input = nullptr;
    std::byte* output = nullptr;
    std::size_t elements = 0;
    Dtype dtype = Dtype::Float32;
    std::size_t rank = 0;
    std::size_t ranks = 1;

    std::size_t shardElements() const { return (elements + ranks - 1) / ranks; }
    std::size_t paddedElements() const { return shardElements() * ranks; }
};

struct Strategy {
    std::string name;
    std::function<void(Backend&, const AllReduce&)> run;
};

/// The strategies of the back end whose library has this name.
std::vector<Strategy> strategiesOver(const std::string& library);

// A file each.
void libraryAllReduce(Backend& backend, const AllReduce& call);
void reduceScatterAllGather(Backend& backend, const AllReduce& call);

} // namespace ringside
