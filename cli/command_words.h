#pragma once

#include "core/base/markup.h"
#include "core/base/strings.h"

#include <fmt/core.h>

namespace ringside {

/// A command line for the user to paste into a shell.
class CommandWords {
public:
    CommandWords& add(std::string_view word) {
        m_words.push_back(quoteForShell(word));
        return *this;
    }

    /// Adds nothing for an empty value.
    CommandWords& flag(const std::string& name, std::string_view value) {
        if (value.starts_with('-')) {
            return add(fmt::format("{}={}", name, value));
        }
        return value.empty() ? *this : add(name).add(value);
    }

    std::string line() const { return join(m_words, " "); }

private:
    Names m_words;
};

} // namespace ringside
