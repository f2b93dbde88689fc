#include "core/base/markup.h"

#include "core/base/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

namespace ringside {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

bool isAlphanumeric(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string replaced(std::string_view text, std::span<const Replacement> replacements) {
    std::string result;
    while (!text.empty()) {
        const auto match =
            std::ranges::find_if(replacements, [text](const Replacement& one) { return text.starts_with(one.first); });
        const auto [from, to] =
            match == replacements.end() ? Replacement(text.substr(0, 1), text.substr(0, 1)) : *match;
        result += to;
        text.remove_prefix(from.size());
    }
    return result;
}

} // namespace

std::string escapeHtml(std::string_view text) {
    static const std::vector<Replacement> entities{
        {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}};
    return replaced(printable(text), entities);
}

std::string escapeMarkdown(std::string_view text) {
    const std::string plain = printable(text);
    std::string escaped;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const bool withinWord =
            at > 0 && at + 1 < plain.size() && isAlphanumeric(plain[at - 1]) && isAlphanumeric(plain[at + 1]);
        if (contains(R"(\`*[]<>|&~$)", {&plain[at], 1}) || (plain[at] == '_' && !withinWord)) {
            escaped += '\\';
        }
        escaped += plain[at];
    }
    return escaped;
}

std::string escapeLatex(std::string_view text) {
    // A bracket or star after a line break would be its argument. The last few are beyond pdfLaTeX's own UTF-8.
    static const std::vector<Replacement> commands{{"\\", R"(\textbackslash{})"},
                                                   {"~", R"(\textasciitilde{})"},
                                                   {"^", R"(\textasciicircum{})"},
                                                   {"<", R"(\textless{})"},
                                                   {">", R"(\textgreater{})"},
                                                   {"|", R"(\textbar{})"},
                                                   {"&", R"(\&)"},
                                                   {"%", R"(\%)"},
                                                   {"$", R"(\$)"},
                                                   {"#", R"(\#)"},
                                                   {"_", R"(\_)"},
                                                   {"{", R"(\{)"},
                                                   {"}", R"(\})"},
                                                   {"[", "{[}"},
                                                   {"*", "{*}"},
                                                   {"--", "-{}-{}"},
                                                   {"\u2212", "$-$"},
                                                   {"≤", R"($\leq$)"},
                                                   {"≥", R"($\geq$)"},
                                                   {"μ", R"(\textmu{})"}};
    return replaced(printable(text), commands);
}

std::string quoteForShell(std::string_view word) {
    const auto isPlain = [](char c) { return isAlphanumeric(c) || contains("_-+.,/:=@", {&c, 1}); };
    if (!word.empty() && word.front() != '=' && std::ranges::all_of(word, isPlain)) {
        return std::string(word);
    }
    if (printable(word) == word) {
        static const std::vector<Replacement> quote{{"'", R"('\'')"}};
        return fmt::format("'{}'", replaced(word, quote));
    }
    // A terminal would obey a pasted control character, even between quotes.
    std::string quoted = "$'";
    for (const char c : word) {
        quoted += isPlain(c) ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
    return quoted + "'";
}

std::string safeFileName(std::string_view text) {
    constexpr std::size_t longest = 100;
    std::string name;
    for (const char c : text) {
        if (isAlphanumeric(c) || c == '_') {
            name += c;
        } else if (!name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    name.resize(std::min(name.size(), longest));
    name.erase(name.find_last_not_of('-') + 1);
    return name.empty() ? "unnamed" : name;
}

} // namespace ringside
