#include "gpu/collectives/strategy.h"

namespace ringside {

std::vector<Strategy> strategiesOver(const std::string& library) {
    return {
        {library, libraryAllReduce},
        {"RS_AG", reduceScatterAllGather},
    };
}

} // namespace ringside
