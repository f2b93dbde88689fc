#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

// The element types, and their arithmetic on the CPU. Conversions from float round to nearest, ties to even.
namespace ringside {

enum class Dtype : std::uint8_t { Bfloat16, Float16, Float32 };

/// Throws std::invalid_argument for any other name than "bfloat16", "float16" and "float32".
Dtype dtypeNamed(std::string_view name);

constexpr std::size_t sizeOf(Dtype dtype) {
    return dtype == Dtype::Float32 ? 4 : 2;
}

struct Bfloat16 {
    std::uint16_t bits;

    static Bfloat16 from(float value) {
        const auto word = std::bit_cast<std::uint32_t>(value);
        const bool nan = (word & 0x7fffffffU) > 0x7f800000U;
        return {static_cast<std::uint16_t>((nan ? word | 0x400000U : word + 0x7fffU + ((word >> 16U) & 1U)) >> 16U)};
    }

    float toFloat() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16U); }
};

struct Float16 {
    std::uint16_t bits;

    static Float16 from(float value) {
        const auto word = std::bit_cast<std::uint32_t>(value);
        const std::uint32_t magnitude = word & 0x7fffffffU;
        const std::uint32_t normal = (magnitude - (112U << 23U) + 0xfffU + ((magnitude >> 13U) & 1U)) >> 13U;
        // Floats just above 0.5 are spaced like subnormal halves, so adding 0.5 does the rounding.
        const std::uint32_t subnormal = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) & 0x7ffU;
        const std::uint32_t beyond = magnitude > 0x7f800000U ? 0x7e00U : 0x7c00U;
        const std::uint32_t finite = magnitude < (113U << 23U) ? subnormal : normal;
        return {static_cast<std::uint16_t>(((word >> 16U) & 0x8000U) | (magnitude >= (143U << 23U) ? beyond : finite))};
    }

    float toFloat() const {
        const std::uint32_t shifted = (bits & 0x7fffU) << 13U;
        const auto finite = std::bit_cast<std::uint32_t>(std::bit_cast<float>(shifted) * 0x1p112F);
        const std::uint32_t beyond = shifted >= (31U << 23U) ? 0x7f800000U : 0U;
        return std::bit_cast<float>(((bits & 0x8000U) << 16U) | finite | beyond);
    }
};

struct Float32 {
    float value;

    static Float32 from(float value) { return {value}; }
    float toFloat() const { return value; }
};

/// Calls `visit` with a value of the element type.
template <typename Visit>
decltype(auto) withElementType(Dtype dtype, Visit visit) {
    if (dtype == Dtype::Bfloat16) {
        return visit(Bfloat16{});
    }
    return dtype == Dtype::Float16 ? visit(Float16{}) : visit(Float32{});
}

} // namespace ringside
