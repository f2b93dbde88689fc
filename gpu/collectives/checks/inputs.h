#pragma once

#include "gpu/collectives/operands.h"

#include <vector>

namespace ringside {

using Bytes = std::vector<std::byte>;

enum class Inputs : std::uint8_t {
    /// Small and never 0: the sum is exact in every type and order, and a term that is lost or doubled always shows.
    /// Serves up to 256 ranks.
    WholeNumbers,
    /// Half are ordinary values. In the others two ranks hold a huge cancelling pair among tiny terms, which is what
    /// makes the order of addition show even in float32.
    OrderSensitive,
};

/// Invented tensors that any rank can work out for any other. A value depends on the seed, rank, row and column alone.
class InputSet {
public:
    InputSet(const Operands& shape, std::size_t ranks, Inputs kind, std::uint32_t seed);

    /// The rows that each function returns. A taller tensor repeats them, which keeps the reference cheap.
    static std::size_t distinctRows(const Operands& shape);

    const Operands& shape() const { return m_shape; }
    std::size_t ranks() const { return m_ranks; }

    Bytes input(std::size_t rank) const;
    Bytes residual() const;
    /// One row.
    Bytes gamma() const;

private:
    Operands m_shape;
    std::size_t m_ranks;
    Inputs m_kind;
    std::uint32_t m_seed;
};

} // namespace ringside
