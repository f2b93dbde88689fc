#pragma once

#include "gpu/collectives/checks/tensors.h"

namespace ringside {

/// A set of inputs for one rank's tensors, and the answer that the collective must give.
class Exercise {
public:
    /// Each seed has other inputs, which exposes whatever is left over from the call before.
    Exercise(const Tensors& tensors, Inputs kind, std::uint32_t seed, SumOrder order = SumOrder::ByRank);

    /// Uploads the inputs, turned so that `firstRow` comes first, and poisons the outputs. All ranks call it together.
    void load(std::size_t firstRow = 0) const;
    /// Describes the first output of this rank that differs from the reference in any bit; empty if none does.
    std::string findMismatch(std::size_t rows) const;
    std::string findMismatch() const { return findMismatch(m_tensors.call().rows); }

private:
    /// Device memory that must hold a repeating pattern, from its byte `start` on.
    struct Expected {
        const char* name;
        const std::byte* buffer;
        std::size_t offset;
        std::size_t bytes;
        const Bytes& pattern;
        std::size_t start = 0;
        bool quantised = false;
    };

    std::string compare(const Expected& expected) const;
    std::string compareSum(const Operands& call) const;

    const Tensors& m_tensors;
    InputSet m_inputs;
    Bytes m_input;
    Bytes m_residual;
    Bytes m_gamma;
    Results m_results;
};

} // namespace ringside
