#pragma once

#include "gpu/collectives/checks/exercise.h"

namespace ringside {

/// Each holds if no bit differed in any trial on any rank, which is evidence and not proof.
struct Determinism {
    /// The same call gives the same result.
    bool repeatable = true;
    /// All ranks get the same result.
    bool rankConsistent = true;
    /// A row's result depends neither on the size of its batch nor on its place there.
    bool batchInvariant = true;
    /// The largest of those differences in the sum, or with a fusion in the sum plus the residual.
    double largestDifference = 0;
};

/// The host memory that the test needs: two results, and the floats of both.
inline constexpr std::size_t determinismBytesPerElement = 24;

/// A single row is compared with itself in a larger batch, so the tensors may need more rows than the call has.
std::size_t rowsForDeterminism(std::size_t rows, std::size_t ranks);

/// Runs an all-reduce of so many rows on `subject`, which should be OrderSensitive, with `other` in between. All ranks
/// call it together, and get the same answer.
Determinism testDeterminism(const Tensors& tensors, std::size_t rows, const Exercise& subject, const Exercise& other,
                            std::size_t trials, const std::function<void(const Operands&)>& allReduce);

} // namespace ringside
