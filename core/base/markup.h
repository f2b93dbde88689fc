#pragma once

#include <string>
#include <string_view>

namespace ringside {

// Text from a file, made safe for where it is written.
std::string escapeHtml(std::string_view text);
std::string escapeMarkdown(std::string_view text);
std::string escapeLatex(std::string_view text);
/// One word for a shell, quoted only if it has to be.
std::string quoteForShell(std::string_view word);
/// A short name of letters, digits, hyphens and underscores, which cannot leave its folder. Never empty.
std::string safeFileName(std::string_view text);

} // namespace ringside
