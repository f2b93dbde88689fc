#include "gpu/collectives/checks/inputs.h"

#include <algorithm>
#include <cstring>

namespace ringside {
namespace {

/// bfloat16 holds every whole number up to here.
constexpr std::uint32_t largestExactSum = 256;

// The streams of noise that belong to no rank.
constexpr std::uint32_t pairStream = largestExactSum;
constexpr std::uint32_t residualStream = pairStream + 1;
constexpr std::uint32_t gammaStream = pairStream + 2;

std::uint32_t scramble(std::uint32_t word) {
    word = (word ^ (word >> 16U)) * 0x9e3779b1U;
    word = (word ^ (word >> 15U)) * 0x85ebca77U;
    return word ^ (word >> 13U);
}

class Noise {
public:
    Noise(std::uint32_t seed, std::size_t stream)
        : m_start(scramble(seed * 2 * largestExactSum + static_cast<std::uint32_t>(stream) + 1)) {}

    std::uint32_t at(std::size_t index) const { return scramble(m_start + static_cast<std::uint32_t>(index)); }

private:
    std::uint32_t m_start;
};

/// Of either sign, with a full mantissa and one of `binades` exponents from `lowest` on.
float floatFrom(std::uint32_t noise, int lowest, std::uint32_t binades) {
    const std::uint32_t exponent =
        static_cast<std::uint32_t>(127 + lowest) + ((((noise >> 23U) & 0xffU) * binades) >> 8U);
    return std::bit_cast<float>((noise & 0x807fffffU) | (exponent << 23U));
}

template <typename ValueAt>
Bytes tensorOf(Dtype dtype, std::size_t elements, ValueAt valueAt) {
    Bytes bytes(elements * sizeOf(dtype));
    withElementType(dtype, [=, to = bytes.data()]<typename Element>(Element element) {
        for (std::size_t index = 0; index < elements; ++index) {
            element = Element::from(valueAt(index));
            std::memcpy(to + index * sizeof element, &element, sizeof element);
        }
    });
    return bytes;
}

} // namespace

InputSet::InputSet(const Operands& shape, std::size_t ranks, Inputs kind, std::uint32_t seed)
    : m_shape(shape), m_ranks(ranks), m_kind(kind), m_seed(seed) {
    m_shape.rows = distinctRows(shape);
}

std::size_t InputSet::distinctRows(const Operands& shape) {
    // Odd, so that data which lands a power of two away from its place does not match.
    return std::min(shape.rows, std::max<std::size_t>(251, (std::size_t{1} << 18U) / shape.hidden | 1U));
}

Bytes InputSet::input(std::size_t rank) const {
    const Noise own(m_seed, rank);
    const auto ranks = static_cast<std::uint32_t>(m_ranks);
    if (m_kind == Inputs::WholeNumbers) {
        return tensorOf(m_shape.dtype, m_shape.elements(), [own, most = largestExactSum / ranks](std::size_t index) {
            const std::uint32_t noise = own.at(index);
            const auto magnitude = static_cast<int>(1 + (((noise >> 16U) * most) >> 16U));
            return static_cast<float>((noise & 0x8000U) == 0 ? magnitude : -magnitude);
        });
    }
    return tensorOf(m_shape.dtype, m_shape.elements(), [=, shared = Noise(m_seed, pairStream)](std::size_t index) {
        const std::uint32_t pair = shared.at(index);
        // Two ranks have no room for a third term between the pair.
        if (ranks < 3 || (pair & 1U) == 0) {
            return floatFrom(own.at(index), -3, 5);
        }
        const std::uint32_t first = (((pair >> 1U) & 0x7ffU) * ranks) >> 11U;
        const std::uint32_t second = (first + 1 + ((((pair >> 12U) & 0x7ffU) * (ranks - 1)) >> 11U)) % ranks;
        // float16 holds both, and they are further apart than the 24 bits of a float32.
        const float huge = floatFrom(pair, 13, 1);
        if (rank == first || rank == second) {
            return rank == first ? huge : -huge;
        }
        return floatFrom(own.at(index), -13, 5);
    });
}

Bytes InputSet::residual() const {
    // Some are tiny, or they would hide every small difference in the sum.
    return tensorOf(m_shape.dtype, m_shape.elements(), [noise = Noise(m_seed, residualStream)](std::size_t index) {
        return floatFrom(noise.at(index), -12, 14);
    });
}

Bytes InputSet::gamma() const {
    return tensorOf(m_shape.dtype, m_shape.hidden, [noise = Noise(m_seed, gammaStream)](std::size_t index) {
        return floatFrom(noise.at(index), -1, 2);
    });
}

} // namespace ringside
