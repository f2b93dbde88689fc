#include "core/read/input.h"

#include "core/read/text/text_stream.h"

#include <algorithm>
#include <filesystem>

namespace ringside {

Input::Input(std::string file, Overrides facts, std::stop_token stopToken)
    : path(std::move(file)), overrides(std::move(facts)), stop(std::move(stopToken)) {
    constexpr std::size_t headBytes = std::size_t{256} << 10U;
    if (TextStream(path).read(head, headBytes) && contains(head, "\n")) {
        head.erase(head.rfind('\n') + 1);
    }
    // Text can hold a stray NUL, but not many, nor other bytes below the tab.
    const std::string_view start = std::string_view(head).substr(0, 4096);
    binary = std::ranges::count_if(start, [](unsigned char c) { return c < '\a'; }) >
             std::max<std::ptrdiff_t>(4, std::ssize(start) / 100);
    if (!binary) {
        tidyText(head);
    }
}

std::string Input::fileName() const {
    return std::filesystem::path(path).filename();
}

std::string Input::sibling(std::string_view name) const {
    return std::filesystem::path(path).replace_filename(name);
}

bool Input::startsLikeJsonObject() const {
    const std::string_view text = trim(head);
    return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

} // namespace ringside
