#pragma once

#include "gpu/collectives/dtype.h"
#include "gpu/collectives/fusion_maths.h"
#include "gpu/collectives/kernels/peers.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_runtime_api.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 890
#define RINGSIDE_NATIVE_FP8 true
#else
#define RINGSIDE_NATIVE_FP8 false
#endif

// Plain sm_100 and sm_120 lack the instruction: only the targets named for one architecture or family have it.
#if defined(__CUDA_ARCH_FAMILY_SPECIFIC__) && __CUDA_ARCH__ >= 1000
#define RINGSIDE_NATIVE_FP4 true
#else
#define RINGSIDE_NATIVE_FP4 false
#endif

#if CUDART_VERSION >= 12080
#include <cuda_fp4.h>
#endif

// A lane's arithmetic on one Pack. Where a GPU lacks a conversion ours is used, because CUDA's goes through doubles.
// On a CPU it is CUDA's, so that tests of the kernels also hold our reference against it.
namespace ringside {

template <typename Element>
using PackValues = std::array<float, sizeof(Pack) / sizeof(Element)>;

template <typename Element>
RINGSIDE_KERNEL_CODE PackValues<Element> unpack(const Pack& pack) {
    PackValues<Element> values{};
    RINGSIDE_UNROLL
    for (std::size_t at = 0; at < pack.words.size(); ++at) {
        const std::uint32_t word = pack.words[at];
        if constexpr (std::is_same_v<Element, Float32>) {
            values[at] = std::bit_cast<float>(word);
        } else if constexpr (std::is_same_v<Element, Bfloat16>) {
            values[2 * at] = std::bit_cast<float>(word << 16U);
            values[2 * at + 1] = std::bit_cast<float>(word & 0xffff0000U);
        } else {
            values[2 * at] = __half2float(__half_raw{static_cast<std::uint16_t>(word)});
            values[2 * at + 1] = __half2float(__half_raw{static_cast<std::uint16_t>(word >> 16U)});
        }
    }
    return values;
}

template <typename Element>
RINGSIDE_KERNEL_CODE Pack roundToPack(const PackValues<Element>& values) {
    Pack pack{};
    RINGSIDE_UNROLL
    for (std::size_t at = 0; at < pack.words.size(); ++at) {
        if constexpr (std::is_same_v<Element, Float32>) {
            pack.words[at] = std::bit_cast<std::uint32_t>(values[at]);
        } else if constexpr (std::is_same_v<Element, Bfloat16>) {
            const __nv_bfloat162_raw pair = __floats2bfloat162_rn(values[2 * at], values[2 * at + 1]);
            pack.words[at] = pair.x | (static_cast<std::uint32_t>(pair.y) << 16U);
        } else {
            const __half2_raw pair = __floats2half2_rn(values[2 * at], values[2 * at + 1]);
            pack.words[at] = pair.x | (static_cast<std::uint32_t>(pair.y) << 16U);
        }
    }
    return pack;
}

using PackOfEachRank = std::array<Pack, mostPeers>;

/// In float32, from +0 in rank order.
template <typename Element>
RINGSIDE_KERNEL_CODE Pack sumOfPacks(const PackOfEachRank& packs, unsigned ranks) {
    PackValues<Element> sums{};
    // A fixed count keeps the packs in registers.
    RINGSIDE_UNROLL
    for (unsigned rank = 0; rank < packs.size(); ++rank) {
        if (rank < ranks) {
            const PackValues<Element> terms = unpack<Element>(packs[rank]);
            RINGSIDE_UNROLL
            for (std::size_t at = 0; at < sums.size(); ++at) {
                sums[at] += terms[at];
            }
        }
    }
    return roundToPack<Element>(sums);
}

/// The first value takes the low byte.
RINGSIDE_KERNEL_CODE std::uint32_t toE4m3Pair(float first, float second) {
#if RINGSIDE_NATIVE_FP8 || !defined(__CUDACC__)
    return __nv_cvt_float2_to_fp8x2({first, second}, __NV_SATFINITE, __NV_E4M3);
#else
    return toE4m3(first) | (toE4m3(second) << 8U);
#endif
}

/// The first value takes the low nibble.
RINGSIDE_KERNEL_CODE std::uint32_t toE2m1Pair(float first, float second) {
#if RINGSIDE_NATIVE_FP4 || (!defined(__CUDACC__) && CUDART_VERSION >= 12080)
    return __nv_cvt_float2_to_fp4x2({first, second}, __NV_E2M1, cudaRoundNearest);
#else
    return toE2m1(first) | (toE2m1(second) << 4U);
#endif
}

} // namespace ringside
