#include "core/chart/style.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace ringside {

namespace {

bool isInWord(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

} // namespace

Names Style::series() const {
    Names all;
    const auto addKeys = [&all](const auto& bySeries) {
        for (const std::string& name : std::views::keys(bySeries)) {
            addOnce(all, name);
        }
    };
    addKeys(colours);
    addKeys(names);
    addKeys(markers);
    return all;
}

Style Style::narrowedTo(const Names& kept) const {
    const auto isOther = [&kept](const auto& entry) { return !isOneOf(entry.first, kept); };
    Style narrow = *this;
    std::erase_if(narrow.colours, isOther);
    std::erase_if(narrow.names, isOther);
    std::erase_if(narrow.markers, isOther);
    return narrow;
}

std::string Style::renamedIn(std::string_view text) const {
    std::string renamed;
    for (std::size_t at = 0; at < text.size();) {
        const auto standsHere = [rest = text.substr(at)](const auto& name) {
            return rest.starts_with(name.first) &&
                   (rest.size() == name.first.size() || !isInWord(rest[name.first.size()]));
        };
        // A longer name sorts after one that it begins with, and so is tried first.
        const auto longestFirst = std::views::reverse(names);
        const auto name =
            at > 0 && isInWord(text[at - 1]) ? longestFirst.end() : std::ranges::find_if(longestFirst, standsHere);
        if (name == longestFirst.end()) {
            renamed += text[at++];
        } else {
            renamed += name->second;
            at += name->first.size();
        }
    }
    return renamed;
}

std::string Style::renamedInProse(std::string_view text) const {
    Style worded{.names = names};
    std::erase_if(worded.names, [](const auto& name) { return isKnown(parseNumber(name.first)); });
    return worded.renamedIn(text);
}

} // namespace ringside
