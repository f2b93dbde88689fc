#include "core/base/numbers.h"

#include "core/base/strings.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <ranges>

namespace ringside {
namespace {

/// The length of the thousands separator that the text starts with, or 0.
std::size_t separatorLength(std::string_view text, DecimalMark mark) {
    for (const std::string_view separator :
         Spellings{mark == DecimalMark::Point ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"}) {
        if (text.starts_with(separator)) {
            return separator.size();
        }
    }
    return 0;
}

/// Moves the leading digits from `text` to `plain`, and returns how many there were.
std::size_t moveDigits(std::string_view& text, std::string& plain) {
    std::size_t count = 0;
    for (; !text.empty() && isDigit(text.front()); text.remove_prefix(1), ++count) {
        plain += text.front();
    }
    return count;
}

} // namespace

double parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = unknown;
    const char* end = std::to_address(text.end());
    const auto parsed = fast_float::from_chars(std::to_address(text.begin()), end, number);
    return parsed.ec == std::errc() && parsed.ptr == end && std::isfinite(number) ? number : unknown;
}

double parseNumber(std::string_view text, DecimalMark mark) {
    if (mark == DecimalMark::Point || !contains(text, ".")) {
        if (const double number = parseNumber(text); isKnown(number)) {
            return number;
        }
    }
    std::string plain;
    for (const std::string_view minus : {"-", "\u2212"}) {
        if (plain.empty() && text.starts_with(minus)) {
            plain += '-';
            text.remove_prefix(minus.size());
        }
    }
    const bool leadingZero = text.starts_with('0');
    const std::size_t leadingDigits = moveDigits(text, plain);
    while (const std::size_t length = separatorLength(text, mark)) {
        text.remove_prefix(length);
        if (leadingZero || leadingDigits == 0 || leadingDigits > 3 || moveDigits(text, plain) != 3) {
            return unknown;
        }
    }
    if (text.starts_with(mark == DecimalMark::Point ? '.' : ',')) {
        plain += '.';
        text.remove_prefix(1);
    }
    return parseNumber(plain.append(text));
}

Value parseLongInteger(std::string_view text) {
    std::int64_t integer = 0;
    const char* end = std::to_address(text.end());
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, integer);
    return parsed.ec == std::errc() && parsed.ptr == end && Value(integer).isLongInteger() ? Value(integer) : Value();
}

double parseSize(std::string_view text) {
    const auto unitStart = static_cast<std::size_t>(
        std::ranges::find_if(std::views::reverse(text), [](char c) { return isDigit(c) || c == '.'; }).base() -
        text.begin());
    const double number = parseNumber(trim(text.substr(0, unitStart)));
    const std::string_view unit = trim(text.substr(unitStart));
    if (isOneOf(unit, Spellings{"B", "", "b"})) {
        return number;
    }
    // Both cases are listed because lowering the unit of every line slows a large log.
    constexpr std::string_view prefixes = "KkMmGgTtPp";
    const auto* const prefix = std::ranges::find(prefixes, unit.front());
    if (prefix == prefixes.end() || !isOneOf(unit.substr(1), Spellings{"B", "", "iB", "b", "ib", "IB", "Ib"})) {
        return unknown;
    }
    const auto power = static_cast<unsigned>(prefix - prefixes.begin()) / 2 + 1;
    return std::round(number * static_cast<double>(std::uint64_t{1} << (10 * power)));
}

double parseQuantity(std::string_view text, std::string_view unit) {
    const std::size_t prefix = text.empty() ? std::string_view::npos : std::string_view("kKmMgG").find(text.back());
    if (prefix == std::string_view::npos || !contains(unit, "/s")) {
        return parseSize(text);
    }
    const std::size_t power = prefix / 2 + 1;
    return convertUnit(parseNumber(trim(text.substr(0, text.size() - 1))), std::pow(1000, power));
}

bool meansUnknown(std::string_view text) {
    return text.size() < 10 &&
           isOneOf(lowerCase(text), Spellings{"", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "none",
                                              "null", "inf", "-inf", "infinity", "-infinity"});
}

double convertUnit(double number, double factor) {
    if (factor == 1) {
        return number;
    }
    const double product = number * factor;
    const double tidy = std::round(product * 1e6) / 1e6;
    return std::abs(tidy - product) <= std::abs(product) * 2 * std::numeric_limits<double>::epsilon() ? tidy : product;
}

} // namespace ringside
