#include "gpu/collectives/dtype.h"

#include "core/catalog/data_types.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace ringside {

Dtype dtypeNamed(std::string_view name) {
    if (const auto* found = std::ranges::find(measurableDtypes, name); found != measurableDtypes.end()) {
        return static_cast<Dtype>(found - measurableDtypes.begin());
    }
    throw std::invalid_argument("no data type is called " + std::string(name));
}

} // namespace ringside
