#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// Marks what nvcc compiles for a GPU, and any other compiler for a CPU. Constexpr functions need no mark.
#ifdef __CUDACC__
#define RINGSIDE_KERNEL_CODE __device__ __forceinline__
#define RINGSIDE_UNROLL _Pragma("unroll")
#else
#define RINGSIDE_KERNEL_CODE inline
#define RINGSIDE_UNROLL
#endif

namespace ringside {

/// The unit in which kernels move data: the widest access that every GPU has.
struct alignas(16) Pack {
    std::array<std::uint32_t, 4> words;
};

template <typename Count>
constexpr Count divideUp(Count count, Count unit) {
    return (count + unit - 1) / unit;
}

template <typename Count>
constexpr Count roundUp(Count count, Count unit) {
    return divideUp(count, unit) * unit;
}

} // namespace ringside
