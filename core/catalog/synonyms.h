#pragma once

#include <string_view>
#include <vector>

namespace ringside {

/// A canonical name, then its other spellings.
using Synonyms = std::vector<std::string_view>;

/// Whatever the case. A name that the vocabulary lacks is returned as it is.
std::string_view canonicalName(std::string_view name, const std::vector<Synonyms>& vocabulary);

} // namespace ringside
