#pragma once

#include "gpu/collectives/kernel_code.h"

#include <algorithm>
#include <bit>
#include <cmath>

// The scalar steps of the fusions. Each is correctly rounded, so CPU and GPU get the same bits as long as no compiler
// contracts a product and a sum. docs/kernels.md has the formulas.
namespace ringside {

inline constexpr float normEpsilon = 1e-5F;
/// The inverse of the FP8 dequantisation scale. Not a power of two, so that a misplaced rounding shows.
inline constexpr float fp8Multiplier = 1 / 0.03F;
/// The NVFP4 quantisation scale for values up to 8.
inline constexpr float fp4GlobalScale = 448.0F * 6 / 8;
/// How many values share an NVFP4 scale.
inline constexpr unsigned fp4GroupSize = 16;

/// `sumOfSquares` must come from adding neighbours in pairs, level by level: a tree that depends on `hidden` alone.
RINGSIDE_KERNEL_CODE float inverseRms(float sumOfSquares, std::size_t hidden) {
    return 1.0F / std::sqrt(sumOfSquares / static_cast<float>(hidden) + normEpsilon);
}

/// A magnitude's bits in a tiny float format, rounded to nearest even and saturated. It has no branch, so loops over it
/// are vectorised.
template <unsigned MantissaBits, unsigned Bias>
constexpr std::uint32_t tinyMagnitude(float value, float largest) {
    constexpr unsigned dropped = 23 - MantissaBits;
    const std::uint32_t bits =
        std::min(std::bit_cast<std::uint32_t>(value) & 0x7fffffffU, std::bit_cast<std::uint32_t>(largest));
    const std::uint32_t normal =
        (bits - ((127 - Bias) << 23U) + (1U << (dropped - 1)) - 1 + ((bits >> dropped) & 1U)) >> dropped;
    // Floats just above this one are spaced like the subnormals, so adding it does the rounding.
    constexpr std::uint32_t spacer = (127 + 24 - Bias - MantissaBits) << 23U;
    const std::uint32_t subnormal =
        std::bit_cast<std::uint32_t>(std::bit_cast<float>(bits) + std::bit_cast<float>(spacer)) - spacer;
    const std::uint32_t isSubnormal = 0U - static_cast<std::uint32_t>(bits < ((128 - Bias) << 23U));
    return (subnormal & isSubnormal) | (normal & ~isSubnormal);
}

constexpr std::uint32_t onesIfNan(float value) {
    return 0U - static_cast<std::uint32_t>((std::bit_cast<std::uint32_t>(value) & 0x7fffffffU) > 0x7f800000U);
}

/// Saturates at 448, and keeps NaN.
constexpr std::uint32_t toE4m3(float value) {
    const std::uint32_t sign = (std::bit_cast<std::uint32_t>(value) >> 24U) & 0x80U & ~onesIfNan(value);
    return sign | tinyMagnitude<3, 7>(value, 448) | (onesIfNan(value) & 0x7fU);
}

/// Saturates at 6, and takes NaN as +6.
constexpr std::uint32_t toE2m1(float value) {
    const std::uint32_t sign = (std::bit_cast<std::uint32_t>(value) >> 28U) & 8U & ~onesIfNan(value);
    return sign | tinyMagnitude<1, 1>(value, 6);
}

/// What an NVFP4 group stores as its E4M3 scale, before rounding.
constexpr float fp4Scale(float largestMagnitude) {
    return fp4GlobalScale * (largestMagnitude * (1.0F / 6));
}

/// What the group's values are multiplied by, given the bits of its scale.
constexpr float fp4Multiplier(std::uint32_t scaleBits) {
    return scaleBits == 0 ? 0 : fp4GlobalScale / (std::bit_cast<float>(scaleBits << 20U) * 0x1p120F);
}

} // namespace ringside
