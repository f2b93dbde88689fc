#pragma once

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ringside {

using Names = std::vector<std::string>;
using Spellings = std::initializer_list<std::string_view>;

/// Lets a map with strings for keys be searched by a view.
struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

/// As `==`. For the short texts of names and cells, calling memcmp costs more than the comparison.
inline bool isSameText(std::string_view left, std::string_view right) {
    const std::size_t size = left.size();
    const auto haveSameEnds = [&]<std::size_t width>() {
        return std::memcmp(left.data(), right.data(), width) == 0 &&
               std::memcmp(&left[size - width], &right[size - width], width) == 0;
    };
    if (size != right.size()) {
        return false;
    }
    if (size > 32) {
        return left == right;
    }
    if (size >= 8) {
        return size >= 16 ? haveSameEnds.operator()<16>() : haveSameEnds.operator()<8>();
    }
    if (size >= 2) {
        return size >= 4 ? haveSameEnds.operator()<4>() : haveSameEnds.operator()<2>();
    }
    return size == 0 || left.front() == right.front();
}

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// As `contains`, and faster where the text is long and the first letter of the part is common in it.
bool containsInLongText(std::string_view text, std::string_view part);

bool isOneOf(std::string_view name, const Names& names);
inline bool isOneOf(std::string_view name, Spellings names) {
    return std::ranges::any_of(names, [name](std::string_view one) { return isSameText(one, name); });
}
Names namesFrom(std::span<const std::string_view> names);
void addOnce(Names& names, std::string_view name);
/// The first list, then what the second adds to it.
Names unionOf(Names first, const Names& second);
Names without(Names names, const Names& unwanted);

/// What stands between the words of a line.
constexpr std::string_view blanks = " \t\r";

/// Also removes the no-break spaces that pasted text carries.
inline std::string_view trim(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00a0";
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    const auto isVisibleAscii = [](char c) { return static_cast<signed char>(c) > ' '; };
    if (text.empty() || (isVisibleAscii(text.front()) && isVisibleAscii(text.back()))) [[likely]] {
        return text;
    }
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isSpace(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isSpace(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
/// With its first letter in upper case, to begin a sentence.
std::string capitalised(std::string text);
/// Lower-case letters and digits alone, so that "Time (µs)" and "time_us" compare equal.
std::string keyOf(std::string_view name);
/// In lower case: "Time (ms)" and "timeMs" both give "time" and "ms".
Names wordsIn(std::string_view name);
bool hasAny(const Names& words, Spellings wanted);
/// The trimmed pieces, empty ones too.
Names split(std::string_view text, char separator);
/// Leaves out empty pieces.
std::string join(const Names& pieces, std::string_view separator);
/// "1 run", "1,200 runs".
std::string countOf(std::size_t count, std::string_view noun);
/// Replaces control characters, which a terminal would obey, and all else that XML forbids.
std::string printable(std::string_view text);
/// Quoted, and cut to a length that suits a message.
std::string excerpt(std::string_view text);
/// For each of several different paths, the part that tells it from the others. One path gives its file name.
Names distinguishingNames(const Names& paths);
/// For a narrow list: where some name is long, the words that all begin or end with become an ellipsis.
Names withoutSharedEnds(Names names);

} // namespace ringside
