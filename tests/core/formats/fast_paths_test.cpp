#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/io/text/search.h"
#include "tests/support/scratch.h"

#include <algorithm>
#include <charconv>
#include <random>

namespace ringside {
namespace {

std::string textFrom(std::string_view letters, std::size_t length) {
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): the tests must repeat.
    static std::mt19937 random(1);
    std::string text(length, 0);
    for (char& letter : text) {
        letter = letters[random() % letters.size()];
    }
    return text;
}

} // namespace

TEST(FastPaths, SearchesAgreeWithTheStandardLibrary) {
    for (std::size_t trial = 0; trial < 20'000; ++trial) {
        const std::string text = textFrom("aaaaaaaaaaaabbbbbbbbc\xe9", trial % 70);
        const std::string part = textFrom("abc\xe9", 1 + trial % 5);
        ASSERT_EQ(containsInLongText(text, part), text.find(part) != std::string::npos) << text << " " << part;
        ASSERT_EQ(findText(text, part), text.find(part)) << text << " " << part;
        ASSERT_EQ(findAnyOf(text, 'c', '\xe9'), std::min(text.find_first_of("c\xe9"), text.size())) << text;
        std::string found(text.size(), '.');
        std::string expected = text;
        forEachOf(text, [&](std::size_t place) { return (found.at(place) = 'b') != 0; }, 'b');
        std::ranges::replace_if(expected, [](char c) { return c != 'b'; }, '.');
        ASSERT_EQ(found, expected);
    }
}

TEST(FastPaths, TextsDifferByAnyOneByte) {
    for (std::size_t size = 0; size < 40; ++size) {
        const std::string text(size, 'a');
        EXPECT_TRUE(isSameText(text, std::string(text)));
        EXPECT_FALSE(isSameText(text, text + 'a'));
        for (std::size_t at = 0; at < size; ++at) {
            EXPECT_FALSE(isSameText(text, std::string(text).replace(at, 1, "b"))) << at << " of " << size;
        }
    }
}

TEST(FastPaths, AKeyIsFoundOnlyWithBothItsQuotes) {
    for (std::size_t before = 0; before < 40; ++before) {
        const std::string near = std::string(before, '"') + R"( unit" "unit "unot" )";
        EXPECT_FALSE(containsInLongText(near + std::string(before, ' '), R"("unit")"));
        EXPECT_TRUE(containsInLongText(near + R"("unit")" + std::string(before, ' '), R"("unit")"));
    }
}

TEST(FastPaths, ShortDecimalsRoundAsFromCharsDoes) {
    for (std::size_t trial = 0; trial < 100'000; ++trial) {
        const std::string text = textFrom("0123456789.", 1 + trial % 18);
        double exact = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exact);
        const bool whole = error == std::errc() && end == text.data() + text.size();
        ASSERT_EQ(Value(parseNumber(text)), whole ? Value(exact) : Value()) << text;
    }
}

} // namespace ringside
