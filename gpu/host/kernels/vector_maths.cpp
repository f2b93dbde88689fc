#include "gpu/host/kernels/vector_maths.h"

#include "gpu/collectives/fusion_maths.h"

#include <vector>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/host/kernels/vector_maths.cpp"
#include <hwy/foreach_target.h>
// After the above.
#include "gpu/host/kernels/vector_elements.h"

HWY_BEFORE_NAMESPACE();
namespace ringside::HWY_NAMESPACE {
namespace {

/// Whole vectors, and then the rest one by one.
template <typename Visit>
HWY_INLINE void forEachVector(std::size_t count, Visit visit) {
    const hn::ScalableTag<float> wide;
    std::size_t at = 0;
    for (; at + hn::Lanes(wide) <= count; at += hn::Lanes(wide)) {
        visit(wide, at);
    }
    for (; at < count; ++at) {
        visit(hn::CappedTag<float, 1>(), at);
    }
}

/// Gives `visit` one or two sources as an array: a loop over so few would cost more than their sum.
template <typename Visit>
HWY_INLINE void withFixedCount(Sources sources, Visit visit) {
    if (sources.size() == 1) {
        visit(std::array{sources[0]});
    } else if (sources.size() == 2) {
        visit(std::array{sources[0], sources[1]});
    } else {
        visit(sources);
    }
}

template <typename Element, typename D, typename Pointers>
HWY_INLINE hn::Vec<D> sumAt(D d, const Pointers& sources, std::size_t at) {
    auto sum = hn::Zero(d);
    for (const std::byte* source : sources) {
        sum = hn::Add(sum, load(Element(), d, source, at));
    }
    return sum;
}

template <typename Element>
void sumAs(Sources sources, std::byte* target, std::size_t elements) {
    withFixedCount(sources, [=](auto pointers) HWY_ATTR {
        forEachVector(elements, [=](auto d, std::size_t at) HWY_ATTR {
            store(d, narrow(Element(), d, sumAt<Element>(d, pointers, at)), target, at);
        });
    });
}

/// Replaces each two neighbours by one value, in place, and returns how many are left. An odd last one stays as it is.
template <typename Combine>
HWY_INLINE std::size_t foldPairs(float* values, std::size_t count, Combine combine) {
    forEachVector(count / 2, [=](auto d, std::size_t at) HWY_ATTR {
        hn::Vec<decltype(d)> even;
        hn::Vec<decltype(d)> odd;
        hn::LoadInterleaved2(d, values + 2 * at, even, odd);
        hn::StoreU(combine(even, odd), d, values + at);
    });
    if (count % 2 != 0) {
        values[count / 2] = values[count - 1];
    }
    return divideUp<std::size_t>(count, 2);
}

// The quantisers are plain loops over the scalar maths, which the compiler vectorises for each instruction set.

void quantiseFp8(const float* HWY_RESTRICT row, std::size_t hidden, std::byte* HWY_RESTRICT output) {
    for (std::size_t at = 0; at < hidden; ++at) {
        output[at] = static_cast<std::byte>(toE4m3(row[at] * fp8Multiplier));
    }
}

void quantiseFp4(float* HWY_RESTRICT row, float* HWY_RESTRICT largest, std::size_t hidden,
                 std::byte* HWY_RESTRICT output, std::byte* HWY_RESTRICT scales) {
    for (std::size_t at = 0; at < hidden; ++at) {
        largest[at] = std::abs(row[at]);
    }
    const std::size_t groups = hidden / fp4GroupSize;
    for (std::size_t count = hidden; count > groups;) {
        count = foldPairs(largest, count, [](auto even, auto odd) HWY_ATTR { return hn::Max(even, odd); });
    }
    for (std::size_t group = 0; group < groups; ++group) {
        const std::uint32_t scale = toE4m3(fp4Scale(largest[group]));
        scales[group] = static_cast<std::byte>(scale);
        const float multiplier = fp4Multiplier(scale);
        for (std::size_t at = 0; at < fp4GroupSize; ++at) {
            row[group * fp4GroupSize + at] *= multiplier;
        }
    }
    for (std::size_t pair = 0; pair < hidden / 2; ++pair) {
        output[pair] = static_cast<std::byte>(toE2m1(row[2 * pair]) | (toE2m1(row[2 * pair + 1]) << 4U));
    }
}

/// `first` counts elements in the call's tensors, and `offset` in the sources. `row` and `spare` each hold a row.
template <typename Element>
void fuseRow(const Operands call, std::size_t first, Sources sources, std::size_t offset, float* row, float* spare) {
    const Element type{};
    withFixedCount(sources, [=](auto pointers) HWY_ATTR {
        forEachVector(call.hidden, [=](auto d, std::size_t at) HWY_ATTR {
            const auto sum = rounded(type, d, sumAt<Element>(d, pointers, offset + at));
            const auto value = rounded(type, d, hn::Add(sum, load(type, d, call.residual, first + at)));
            store(d, narrowExact(type, d, value), call.residualOutput, first + at);
            hn::StoreU(value, d, row + at);
            hn::StoreU(hn::Mul(value, value), d, spare + at);
        });
    });
    for (std::size_t count = call.hidden; count > 1;) {
        count = foldPairs(spare, count, [](auto even, auto odd) HWY_ATTR { return hn::Add(even, odd); });
    }
    const float factor = inverseRms(*spare, call.hidden);
    forEachVector(call.hidden, [=](auto d, std::size_t at) HWY_ATTR {
        const auto scaled = hn::Mul(hn::LoadU(d, row + at), hn::Set(d, factor));
        const auto value = hn::Mul(scaled, load(type, d, call.gamma, at));
        if (call.fusion == Fusion::Norm) {
            store(d, narrow(type, d, value), call.output, first + at);
        } else {
            hn::StoreU(rounded(type, d, value), d, row + at);
        }
    });
    if (call.fusion == Fusion::NormFp8) {
        quantiseFp8(row, call.hidden, call.output + first);
    } else if (call.fusion == Fusion::NormFp4) {
        quantiseFp4(row, spare, call.hidden, call.output + first / 2, call.scales + first / fp4GroupSize);
    }
}

void sumInVectors(Dtype dtype, Sources sources, std::byte* target, std::size_t elements) {
    withElementType(dtype, [=]<typename Element>(Element /*type*/) { sumAs<Element>(sources, target, elements); });
}

void fuseInVectors(const Operands& call, PackRange rows, Sources sources, float* scratch) {
    withElementType(call.dtype, [&]<typename Element>(Element /*type*/) {
        constexpr std::size_t perPack = sizeof(Pack) / sizeof(Element);
        for (std::size_t offset = 0; offset < rows.packs * perPack; offset += call.hidden) {
            fuseRow<Element>(call, rows.first * perPack + offset, sources, offset, scratch, scratch + call.hidden);
        }
    });
}

} // namespace
} // namespace ringside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ringside {

HWY_EXPORT(sumInVectors);
HWY_EXPORT(fuseInVectors);

void sumElements(Dtype dtype, Sources sources, std::byte* target, std::size_t elements) {
    HWY_DYNAMIC_DISPATCH(sumInVectors)(dtype, sources, target, elements);
}

void fuseRows(const Operands& call, PackRange rows, Sources sources) {
    static thread_local std::vector<float> scratch;
    scratch.resize(2 * call.hidden);
    HWY_DYNAMIC_DISPATCH(fuseInVectors)(call, rows, sources, scratch.data());
}

} // namespace ringside
#endif
