#pragma once

#include "gpu/collectives/dtype.h"
#include "gpu/collectives/kernel_code.h"

#include <vector>

namespace ringside {

/// Elements `first` to `first + count` of the ranks' tensors, added as a ring does: each slice starts at its owner, and
/// every hop rounds. So it is repeatable, and not batch-invariant.
inline void ringSum(Dtype dtype, const std::vector<const std::byte*>& tensors, std::size_t elements, std::size_t first,
                    std::size_t count, void* output) {
    withElementType(dtype, [&]<typename Element>(Element /*type*/) {
        const std::size_t slice = divideUp(elements, tensors.size());
        for (std::size_t at = first; at < first + count; ++at) {
            Element sum{};
            for (std::size_t hop = 0; hop < tensors.size(); ++hop) {
                const auto* terms = reinterpret_cast<const Element*>(tensors[(at / slice + hop) % tensors.size()]);
                sum = Element::from(sum.toFloat() + terms[at].toFloat());
            }
            static_cast<Element*>(output)[at - first] = sum;
        }
    });
}

} // namespace ringside
