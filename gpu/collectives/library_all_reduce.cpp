#include "gpu/collectives/strategy.h"

namespace ringside {

void libraryAllReduce(Backend& backend, const AllReduce& call) {
    backend.allReduce(call.input, call.output, call.elements, call.dtype);
}

} // namespace ringside
