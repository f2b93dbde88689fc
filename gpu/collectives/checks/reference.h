#pragma once

#include "gpu/collectives/checks/inputs.h"

#include <span>

namespace ringside {

/// What an all-reduce leaves in the Operands of the same names. Those that the fusion does not write are empty.
struct Results {
    Bytes output;
    Bytes residualOutput;
    Bytes scales;
};

/// The plainest way to the right answer: the sum in that order, then the fusion row by row.
Results referenceResults(const InputSet& inputs, SumOrder order = SumOrder::ByRank);

std::vector<float> floatsOf(Dtype dtype, std::span<const std::byte> elements);

} // namespace ringside
