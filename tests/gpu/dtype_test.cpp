#include "gpu/collectives/checks/reference.h"
#include "gpu/collectives/dtype.h"
#include "tests/gpu/support/ring_sum.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace ringside {
namespace {

/// Every value survives a round trip, and between two neighbours the nearer wins, or the even one.
template <typename Element>
void expectNearestEven(std::uint16_t infinity) {
    for (std::uint16_t bits = 0; bits + 1 < infinity; ++bits) {
        const auto next = static_cast<std::uint16_t>(bits + 1);
        const float low = Element{bits}.toFloat();
        const float high = Element{next}.toFloat();
        const float middle = low + (high - low) / 2;
        ASSERT_EQ(Element::from(low).bits, bits);
        ASSERT_EQ(Element::from(-low).bits, bits | 0x8000U);
        ASSERT_EQ(Element::from(std::nextafter(middle, low)).bits, bits);
        ASSERT_EQ(Element::from(std::nextafter(middle, high)).bits, next);
        ASSERT_EQ(Element::from(middle).bits, bits % 2 == 0 ? bits : next);
    }
    EXPECT_EQ(Element::from(INFINITY).bits, infinity);
    EXPECT_TRUE(std::isnan(Element::from(NAN).toFloat()));
}

} // namespace

TEST(Dtype, Bfloat16RoundsToNearestEven) {
    EXPECT_EQ(Bfloat16{0x3fc0}.toFloat(), 1.5F);
    expectNearestEven<Bfloat16>(0x7f80);
}

TEST(Dtype, Float16RoundsToNearestEven) {
    EXPECT_EQ(Float16{0x3e00}.toFloat(), 1.5F);
    EXPECT_EQ(Float16{0x0001}.toFloat(), 0x1p-24F);
    EXPECT_EQ(Float16::from(65520).bits, 0x7c00);
    expectNearestEven<Float16>(0x7c00);
}

TEST(Inputs, WholeNumbersAddUpExactlyInAnyOrderEvenInBfloat16) {
    for (const std::size_t ranks : {2, 7, 256}) {
        const Operands shape{.dtype = Dtype::Bfloat16, .rows = 1, .hidden = 1000};
        const InputSet inputs(shape, ranks, Inputs::WholeNumbers, 0);
        std::vector<Bytes> tensors(ranks);
        std::vector<const std::byte*> terms(ranks);
        for (std::size_t rank = 0; rank < ranks; ++rank) {
            tensors[rank] = inputs.input(rank);
            terms[rank] = tensors[rank].data();
            EXPECT_EQ(std::ranges::count(floatsOf(shape.dtype, tensors[rank]), 0.0F), 0);
        }
        Bytes sums(shape.bytes());
        ringSum(shape.dtype, terms, 1000, 0, 1000, sums.data());
        EXPECT_EQ(referenceResults(inputs).output, sums);
        EXPECT_NE(referenceResults({shape, ranks, Inputs::WholeNumbers, 1}).output, sums);
    }
}

TEST(Inputs, OrderShowsEvenWhenBfloat16IsAddedInFloat32) {
    const InputSet inputs({.dtype = Dtype::Bfloat16, .rows = 1, .hidden = 1000}, 8, Inputs::OrderSensitive, 0);
    std::vector<float> sums(1000);
    for (const std::size_t rank : {4, 5, 6, 7, 0, 1, 2, 3}) {
        std::ranges::transform(sums, floatsOf(Dtype::Bfloat16, inputs.input(rank)), sums.begin(), std::plus());
    }
    const std::vector<float> inOrder = floatsOf(Dtype::Bfloat16, referenceResults(inputs).output);
    int changed = 0;
    for (std::size_t at = 0; at < sums.size(); ++at) {
        changed += Bfloat16::from(sums[at]).toFloat() == inOrder[at] ? 0 : 1;
    }
    EXPECT_GT(changed, 300);
}

} // namespace ringside
