#include "core/base/strings.h"

#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <ranges>

namespace ringside {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

bool isOneOf(std::string_view name, const Names& names) {
    return std::ranges::find(names, name) != names.end();
}

bool containsInLongText(std::string_view text, std::string_view part) {
    return !text.empty() && memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

Names namesFrom(std::span<const std::string_view> names) {
    return {names.begin(), names.end()};
}

void addOnce(Names& names, std::string_view name) {
    if (!isOneOf(name, names)) {
        names.emplace_back(name);
    }
}

Names unionOf(Names first, const Names& second) {
    for (const std::string& name : second) {
        addOnce(first, name);
    }
    return first;
}

Names without(Names names, const Names& unwanted) {
    std::erase_if(names, [&](const std::string& name) { return isOneOf(name, unwanted); });
    return names;
}

std::string lowerCase(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), lower);
    return lowered;
}

std::string upperCase(std::string_view text) {
    std::string raised(text);
    std::ranges::transform(raised, raised.begin(),
                           [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
    return raised;
}

std::string keyOf(std::string_view name) {
    std::string key(name);
    char* end = key.data();
    for (; !name.empty(); name.remove_prefix(1)) {
        const char c = lower(name.front());
        if (isDigit(c) || (c >= 'a' && c <= 'z')) {
            *end++ = c;
        } else if (name.starts_with("\u00b5") || name.starts_with("\u03bc")) {
            *end++ = 'u';
        }
    }
    key.resize(end - key.data());
    return key;
}

Names wordsIn(std::string_view name) {
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const auto letter = static_cast<unsigned char>(name[at]);
        const bool startsWord = at > 1 && std::isupper(letter) != 0 &&
                                std::islower(static_cast<unsigned char>(name[at - 1])) != 0 &&
                                std::islower(static_cast<unsigned char>(name[at - 2])) != 0;
        spaced.append(startsWord ? 1 : 0, ' ').push_back(std::isalnum(letter) != 0 || letter > 127 ? name[at] : ' ');
    }
    return without(split(lowerCase(spaced), ' '), {""});
}

bool hasAny(const Names& words, Spellings wanted) {
    return std::ranges::any_of(words, [wanted](const std::string& word) { return isOneOf(word, wanted); });
}

Names split(std::string_view text, char separator) {
    Names pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        pieces.emplace_back(trim(text.substr(0, end)));
    }
    return pieces;
}

std::string join(const Names& pieces, std::string_view separator) {
    std::string joined;
    for (const std::string& piece : pieces) {
        if (!joined.empty() && !piece.empty()) {
            joined += separator;
        }
        joined += piece;
    }
    return joined;
}

std::string countOf(std::size_t count, std::string_view noun) {
    return formatRounded(static_cast<double>(count)) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(safe, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    for (const std::string_view nonCharacter : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
        for (std::size_t at = safe.find(nonCharacter); at != std::string::npos; at = safe.find(nonCharacter, at)) {
            safe.replace(at, nonCharacter.size(), "\ufffd");
        }
    }
    return safe;
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    const auto continuesCharacter = [](unsigned char c) { return (c & 0xc0U) == 0x80U; };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) {
        --length;
    }
    return fmt::format("'{}{}'", printable(text.substr(0, length)), length < text.size() ? "…" : "");
}

Names distinguishingNames(const Names& paths) {
    std::vector<Names> parts;
    parts.reserve(paths.size());
    for (const std::string& path : paths) {
        parts.push_back(split(path, '/'));
    }
    const auto allShare = [&parts](auto end) {
        return !parts.empty() && std::ranges::all_of(parts, [&](const Names& path) {
            return path.size() > 1 && end(path) == end(parts.front());
        });
    };
    while (allShare([](const Names& path) { return path.front(); })) {
        for (Names& path : parts) {
            path.erase(path.begin());
        }
    }
    while (allShare([](const Names& path) { return path.back(); })) {
        for (Names& path : parts) {
            path.pop_back();
        }
    }
    Names names;
    for (const Names& path : parts) {
        names.push_back(join(path, "/"));
    }
    return names;
}

std::string capitalised(std::string text) {
    return text.replace(0, 1, upperCase(text.substr(0, 1)));
}

Names withoutSharedEnds(Names names) {
    constexpr std::size_t longestThatFits = 26;
    constexpr std::size_t shortestWorthCutting = 6;
    constexpr std::string_view separators = " -_/.,:";
    if (names.size() < 2 || std::ranges::max(names, {}, &std::string::size).size() <= longestThatFits) {
        return names;
    }
    std::string_view start = names.front();
    for (const std::string& name : names) {
        start = start.substr(0, std::ranges::mismatch(start, name.substr(0, name.size() - (name.empty() ? 0 : 1))).in1 -
                                    start.begin());
    }
    const std::size_t startSize = start.find_last_of(separators) + 1;
    std::string_view end = std::string_view(names.front()).substr(startSize);
    for (const std::string& name : names) {
        const std::string_view rest = std::string_view(name).substr(std::min(startSize + 1, name.size()));
        end = end.substr(std::ranges::mismatch(end | std::views::reverse, rest | std::views::reverse).in1.base() -
                         end.begin());
    }
    const std::size_t endSize = end.size() - std::min(end.find_first_of(separators), end.size());
    for (std::string& name : names) {
        if (endSize >= shortestWorthCutting) {
            name.replace(name.size() - endSize, endSize, "…");
        }
        if (startSize >= shortestWorthCutting) {
            name.replace(0, startSize, "…");
        }
    }
    return names;
}

} // namespace ringside
