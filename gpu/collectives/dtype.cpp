#include "gpu/collectives/dtype.h"

#include <stdexcept>
#include <string>

namespace ringside {

Dtype dtypeNamed(std::string_view name) {
    if (name == "bfloat16") {
        return Dtype::Bfloat16;
    }
    if (name == "float16") {
        return Dtype::Float16;
    }
    if (name == "float32") {
        return Dtype::Float32;
    }
    throw std::invalid_argument("no data type is called " + std::string(name));
}

} // namespace ringside
