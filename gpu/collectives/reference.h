#pragma once

#include "gpu/collectives/dtype.h"

#include <span>
#include <string>

namespace ringside {

/// Inputs whose sum every rank can work out alone. They are small whole numbers other than 0, so the sum is exact in
/// every data type and in any order, and a term that is lost or counted twice always shows. Serves up to 256 ranks.
class Reference {
public:
    /// Each `round` has other inputs, which exposes a result left over from the round before.
    Reference(Dtype dtype, std::size_t ranks, std::uint32_t round) : m_dtype(dtype), m_ranks(ranks), m_round(round) {}

    void fillInput(std::size_t rank, std::span<std::byte> input) const;
    /// Describes the first element that is not the sum; empty if all are.
    std::string findMismatch(std::span<const std::byte> output) const;

private:
    int term(std::size_t rank, std::size_t index) const;

    Dtype m_dtype;
    std::size_t m_ranks;
    std::uint32_t m_round;
};

} // namespace ringside
