#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/table/statistics/distribution.h"
#include "tests/support/scratch.h"

namespace ringside {

TEST(Numbers, FollowTheDecimalMark) {
    EXPECT_EQ(parseNumber("1,234.5", DecimalMark::Point), 1234.5);
    EXPECT_EQ(parseNumber("1.234,5", DecimalMark::Comma), 1234.5);
    EXPECT_EQ(parseNumber("1\u202f234,5", DecimalMark::Comma), 1234.5);
    EXPECT_EQ(parseNumber("-2,5E-3", DecimalMark::Comma), -0.0025);
}

TEST(Numbers, ThatAreMalformedAreUnknownAndNeverPartlyRead) {
    for (const char* text : {"", "12abc", "1,23", "0,123", "1234,567", "1.2.3", "inf", "nan", "1e999", "-", "+-1"}) {
        EXPECT_FALSE(isKnown(parseNumber(text, DecimalMark::Point))) << text;
    }
}

TEST(Numbers, SizesArePowersOf1024) {
    EXPECT_EQ(parseSize("64KiB"), 65536);
    EXPECT_EQ(parseSize("1.5 KB"), 1536);
    EXPECT_EQ(parseSize("0B"), 0);
    EXPECT_EQ(parseSize("33.0 GB"), 33.0 * (1U << 30U));
    EXPECT_EQ(parseSize("2m"), 2 << 20U);
    EXPECT_EQ(parseSize("1 PIB"), 0x1p50);
    EXPECT_FALSE(isKnown(parseSize("4 Ki")));
    EXPECT_FALSE(isKnown(parseSize("4 apples")));
}

TEST(Numbers, ConvertWithoutStrayDigitsOrLostOnes) {
    EXPECT_EQ(convertUnit(2.01, 1000), 2010);
    EXPECT_EQ(convertUnit(0.15667200088500977, 1000), 0.15667200088500977 * 1000);
}

TEST(Units, ReadAsPeopleWriteThem) {
    EXPECT_EQ(formatRounded(1234567.8), "1,234,568");
    EXPECT_EQ(formatRounded(0.012345), "0.0123");
    EXPECT_EQ(formatBytes(1536), "1.5 KiB");
    EXPECT_EQ(formatDuration(999.7), "1 ms");
    EXPECT_EQ(formatDuration(unknown), "unknown");
}

TEST(Distribution, InterpolatesQuartilesAndEndsWhiskersOnSamples) {
    const Distribution times({50, 1, 2, 3, 4, 6});
    EXPECT_EQ(times.quantile(0.25), 2.25);
    EXPECT_EQ(times.median(), 3.5);
    EXPECT_EQ(times.quantile(0.75), 5.5);
    EXPECT_EQ(times.whiskers().second, 6);
    EXPECT_THAT(times.outliers(), ElementsAre(50));
}

TEST(Distribution, KnowsNothingItHasNoSamplesFor) {
    EXPECT_FALSE(isKnown(Distribution({}).median()));
    EXPECT_FALSE(isKnown(Distribution({}).sum()));
    EXPECT_FALSE(isKnown(Distribution({7}).spread()));
}

} // namespace ringside
