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

void addElements(Dtype dtype, const void* terms, void* sums, std::size_t count) {
    withElementType(dtype, [=]<typename Element>(Element /*type*/) {
        const auto* from = static_cast<const Element*>(terms);
        auto* to = static_cast<Element*>(sums);
        for (std::size_t at = 0; at < count; ++at) {
            to[at] = Element::from(to[at].toFloat() + from[at].toFloat());
        }
    });
}

} // namespace ringside
