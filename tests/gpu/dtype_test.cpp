#include "gpu/collectives/dtype.h"
#include "gpu/collectives/reference.h"

#include <gtest/gtest.h>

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

TEST(Reference, MatchesTheWholeSumOnlyEvenInBfloat16) {
    for (const std::size_t ranks : {2, 7, 256}) {
        const Reference reference(Dtype::Bfloat16, ranks, 0);
        std::vector<std::byte> sums(2000);
        std::vector<std::byte> terms(2000);
        for (std::size_t rank = ranks; rank-- > 0;) {
            EXPECT_NE(reference.findMismatch(sums), "");
            reference.fillInput(rank, terms);
            addElements(Dtype::Bfloat16, terms.data(), sums.data(), 1000);
        }
        EXPECT_EQ(reference.findMismatch(sums), "");
        EXPECT_NE(Reference(Dtype::Bfloat16, ranks, 1).findMismatch(sums), "");
    }
}

} // namespace ringside
