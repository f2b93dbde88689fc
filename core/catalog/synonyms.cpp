#include "core/catalog/synonyms.h"

#include "core/base/strings.h"

#include <algorithm>

namespace ringside {

std::string_view canonicalName(std::string_view name, const std::vector<Synonyms>& vocabulary) {
    // Nearly every row of a large file is spelt as listed, and is spared the slower comparison.
    for (const Synonyms& synonyms : vocabulary) {
        if (std::ranges::any_of(synonyms, [name](std::string_view one) { return isSameText(one, name); })) {
            return synonyms.front();
        }
    }
    if (std::ranges::none_of(name, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        return name;
    }
    const std::string lowered = lowerCase(name);
    const std::string_view found = canonicalName(lowered, vocabulary);
    return found.data() == lowered.data() ? name : found;
}

} // namespace ringside
