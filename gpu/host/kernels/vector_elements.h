// The element types in Highway's vectors. Its guard lets this file in once for each instruction set.
#if defined(RINGSIDE_VECTOR_ELEMENTS) == defined(HWY_TARGET_TOGGLE)
#ifdef RINGSIDE_VECTOR_ELEMENTS
#undef RINGSIDE_VECTOR_ELEMENTS
#else
#define RINGSIDE_VECTOR_ELEMENTS
#endif

#include "gpu/collectives/dtype.h"

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
// `narrow` rounds floats to an element type's bits, and `widen` is the way back. Highway's own conversions round to
// nearest even only where they are F16C's instructions.
namespace ringside::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename D>
using Halves = hn::Vec<hn::Rebind<std::uint16_t, D>>;

template <typename D>
HWY_INLINE hn::Vec<D> narrow(Float32 /*type*/, D /*d*/, hn::Vec<D> values) {
    return values;
}

template <typename D>
HWY_INLINE hn::Vec<D> widen(Float32 /*type*/, D /*d*/, hn::Vec<D> values) {
    return values;
}

/// Takes sums and products of bfloat16, whose NaNs have no bits in the lower half and so come through unchanged.
template <typename D>
HWY_INLINE hn::Vec<D> rounded(Bfloat16 /*type*/, D d, hn::Vec<D> values) {
    const hn::RebindToUnsigned<D> words;
    const auto bits = hn::BitCast(words, values);
    const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(words, 1));
    return hn::BitCast(d, hn::And(hn::Add(hn::Add(bits, hn::Set(words, 0x7fff)), odd), hn::Set(words, 0xffff0000)));
}

template <typename D>
HWY_INLINE Halves<D> narrowExact(Bfloat16 /*type*/, D /*d*/, hn::Vec<D> values) {
    const auto upper = hn::ShiftRight<16>(hn::BitCast(hn::RebindToUnsigned<D>(), values));
    return hn::DemoteTo(hn::Rebind<std::uint16_t, D>(), hn::BitCast(hn::RebindToSigned<D>(), upper));
}

template <typename D>
HWY_INLINE Halves<D> narrow(Bfloat16 type, D d, hn::Vec<D> values) {
    return narrowExact(type, d, rounded(type, d, values));
}

template <typename D>
HWY_INLINE hn::Vec<D> widen(Bfloat16 /*type*/, D d, Halves<D> bits) {
    return hn::BitCast(d, hn::ShiftLeft<16>(hn::PromoteTo(hn::RebindToUnsigned<D>(), bits)));
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_F16C)

template <typename D>
HWY_INLINE Halves<D> narrow(Float16 /*type*/, D /*d*/, hn::Vec<D> values) {
    return hn::BitCast(hn::Rebind<std::uint16_t, D>(), hn::DemoteTo(hn::Rebind<hwy::float16_t, D>(), values));
}

template <typename D>
HWY_INLINE hn::Vec<D> widen(Float16 /*type*/, D d, Halves<D> bits) {
    return hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, D>(), bits));
}

#else

template <typename D>
HWY_INLINE Halves<D> narrow(Float16 /*type*/, D d, hn::Vec<D> values) {
    std::array<float, hn::MaxLanes(D())> floats{};
    std::array<std::uint16_t, hn::MaxLanes(D())> bits{};
    hn::StoreU(values, d, floats.data());
    for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) {
        bits[lane] = Float16::from(floats[lane]).bits;
    }
    return hn::LoadU(hn::Rebind<std::uint16_t, D>(), bits.data());
}

template <typename D>
HWY_INLINE hn::Vec<D> widen(Float16 /*type*/, D d, Halves<D> values) {
    std::array<std::uint16_t, hn::MaxLanes(D())> bits{};
    std::array<float, hn::MaxLanes(D())> floats{};
    hn::StoreU(values, hn::Rebind<std::uint16_t, D>(), bits.data());
    for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) {
        floats[lane] = Float16{bits[lane]}.toFloat();
    }
    return hn::LoadU(d, floats.data());
}

#endif

/// To the nearest value of the element type, as floats.
template <typename Element, typename D>
HWY_INLINE hn::Vec<D> rounded(Element type, D d, hn::Vec<D> values) {
    return widen(type, d, narrow(type, d, values));
}

/// Of values that are rounded already.
template <typename Element, typename D>
HWY_INLINE auto narrowExact(Element type, D d, hn::Vec<D> values) {
    return narrow(type, d, values);
}

/// The elements from number `at` on, as floats.
template <typename Element, typename D>
HWY_INLINE hn::Vec<D> load(Element type, D d, const std::byte* elements, std::size_t at) {
    using Lane = std::conditional_t<sizeof(Element) == 2, std::uint16_t, float>;
    return widen(type, d, hn::LoadU(hn::Rebind<Lane, D>(), reinterpret_cast<const Lane*>(elements) + at));
}

/// Takes what `narrow` gives.
template <typename D, typename Narrowed>
HWY_INLINE void store(D /*d*/, Narrowed values, std::byte* elements, std::size_t at) {
    using Lane = hn::TFromV<Narrowed>;
    hn::StoreU(values, hn::Rebind<Lane, D>(), reinterpret_cast<Lane*>(elements) + at);
}

} // namespace ringside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
