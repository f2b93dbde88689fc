#include "core/io/input.h"

#include "core/io/text/text_stream.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

bool startsWithObject(std::string_view text) {
    return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

} // namespace

Input::Input(File stored, Overrides facts, std::stop_token stopToken, bool namedByUser)
    : file(std::move(stored)), named(namedByUser), overrides(std::move(facts)), stop(std::move(stopToken)) {
    constexpr std::size_t headBytes = std::size_t{256} << 10U;
    // A small plain file is read in one piece of its own size.
    const std::size_t pieceBytes =
        std::clamp<std::size_t>(file.packing().empty() ? file.size + 2 : headBytes, 4096, 32768) & ~std::size_t{1};
    TextStream stream(*this);
    while (!headIsWhole && head.size() < headBytes) {
        headIsWhole = !stream.read(head, pieceBytes);
    }
    // A line that fills most of the head is more use cut than left out.
    if (const std::size_t lines = head.rfind('\n') + 1; !headIsWhole && lines > headBytes / 2) {
        head.erase(lines);
    }
    // Text can hold a stray NUL, but not many, nor other bytes below the tab.
    const std::string_view start = std::string_view(head).substr(0, 4096);
    std::uint16_t controls = 0;
    for (const char c : start) {
        controls = static_cast<std::uint16_t>(controls + (static_cast<unsigned char>(c) < '\a' ? 1 : 0));
    }
    binary = controls > std::max<std::size_t>(4, start.size() / 100);
    if (!binary) {
        tidyText(head);
    }
}

std::string Input::fileName() const {
    return std::string(withoutCompressionSuffix(file.path).substr(file.path.rfind('/') + 1));
}

std::string Input::sibling(std::string_view name) const {
    return file.path.substr(0, file.path.rfind('/') + 1).append(name);
}

std::optional<Input> Input::neighbour(const std::string& relative) const {
    std::optional<File> found = file.neighbour(relative);
    return found ? std::optional(Input(std::move(*found), overrides, stop)) : std::nullopt;
}

bool Input::startsLikeJsonObject() const {
    return startsWithObject(trim(head));
}

bool Input::startsLikeJson() const {
    const std::string_view text = trim(head);
    return startsWithObject(text.starts_with('[') ? trim(text.substr(1)) : text);
}

bool Input::hasJsonKeys(Spellings keys) const {
    return startsLikeJson() && hasJsonLines(keys);
}

bool Input::hasJsonLines(Spellings keys) const {
    constexpr int mostBadLines = 2;
    bool found = startsLikeJson();
    std::string_view rest = head;
    for (int line = 0; line < mostBadLines && !found; ++line) {
        rest.remove_prefix(rest.find('\n') + 1);
        found = startsWithObject(rest);
    }
    return found && std::ranges::all_of(keys, [this](std::string_view key) {
               return containsInLongText(head, fmt::format("\"{}\"", key));
           });
}

} // namespace ringside
