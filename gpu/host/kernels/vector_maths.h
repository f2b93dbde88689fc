#pragma once

#include "gpu/collectives/kernels/peers.h"
#include "gpu/collectives/operands.h"

#include <span>

// The CPU's arithmetic, in the widest vectors that the processor has. All widths give the same bits.
namespace ringside {

using Sources = std::span<const std::byte* const>;

/// Adds the sources in float32 in their order, into a target that may be one of them.
void sumElements(Dtype dtype, Sources sources, std::byte* target, std::size_t elements);

/// Adds the sources, which start where `rows` does, and applies the call's fusion to the sum.
void fuseRows(const Operands& call, PackRange rows, Sources sources);

} // namespace ringside
