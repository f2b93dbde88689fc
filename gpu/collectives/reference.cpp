#include "gpu/collectives/reference.h"

#include <fmt/core.h>

#include <cstring>

namespace ringside {
namespace {

/// bfloat16 holds every whole number up to here.
constexpr std::uint32_t largestExactSum = 256;

std::uint32_t scramble(std::uint32_t word) {
    word = (word ^ (word >> 16U)) * 0x9e3779b1U;
    return (word ^ (word >> 15U)) * 0x9e3779b1U;
}

} // namespace

int Reference::term(std::size_t rank, std::size_t index) const {
    const std::uint32_t stream = scramble(m_round * largestExactSum + static_cast<std::uint32_t>(rank) + 1);
    const std::uint32_t noise = scramble(static_cast<std::uint32_t>(index) + stream);
    const auto magnitude =
        static_cast<int>(1 + (((noise >> 16U) * (largestExactSum / static_cast<std::uint32_t>(m_ranks))) >> 16U));
    return (noise & 0x8000U) == 0 ? magnitude : -magnitude;
}

void Reference::fillInput(std::size_t rank, std::span<std::byte> input) const {
    withElementType(m_dtype, [&]<typename Element>(Element element) {
        for (std::size_t index = 0; index < input.size() / sizeof element; ++index) {
            element = Element::from(static_cast<float>(term(rank, index)));
            std::memcpy(&input[index * sizeof element], &element, sizeof element);
        }
    });
}

std::string Reference::findMismatch(std::span<const std::byte> output) const {
    return withElementType(m_dtype, [&]<typename Element>(Element element) {
        for (std::size_t index = 0; index < output.size() / sizeof element; ++index) {
            int sum = 0;
            for (std::size_t rank = 0; rank < m_ranks; ++rank) {
                sum += term(rank, index);
            }
            std::memcpy(&element, &output[index * sizeof element], sizeof element);
            if (element.toFloat() != static_cast<float>(sum)) {
                return fmt::format("element {} is {}, not {}", index, element.toFloat(), sum);
            }
        }
        return std::string();
    });
}

} // namespace ringside
