#include "core/io/text/secrets.h"

#include "core/base/strings.h"

#include <algorithm>

namespace ringside {

bool namesSecret(std::string_view column) {
    const std::string key = keyOf(column);
    const Spellings signs{"apikey",    "accesskey",   "privatekey",    "secret",  "password",
                          "passwd",    "credential",  "authorization", "hftoken", "hubtoken",
                          "authtoken", "accesstoken", "apitoken"};
    const bool isTimeOfToken = key.ends_with("pertoken") || key.ends_with("firsttoken") || key.ends_with("outputtoken");
    return key == "token" || column.ends_with("_KEY") || (column.ends_with("_TOKEN") && !isTimeOfToken) ||
           std::ranges::any_of(signs, [&key](std::string_view sign) { return contains(key, sign); });
}

bool holdsSecret(std::string_view cell) {
    if (cell.starts_with("sk-") || (cell.starts_with("hf_") && cell.size() > 30) || contains(cell, "Bearer ")) {
        return true;
    }
    // Each word that is followed by a value: `--api-key X`, `HF_TOKEN=X` or `"password": "X"`.
    for (std::size_t end = cell.find_first_of("=: "); end != std::string_view::npos; end = cell.find_first_of("=: ")) {
        const std::string_view word = cell.substr(0, end);
        if ((cell[end] != ' ' || word.starts_with("--")) && namesSecret(word)) {
            return true;
        }
        cell.remove_prefix(end + 1);
    }
    return false;
}

} // namespace ringside
