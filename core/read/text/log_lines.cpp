#include "core/read/text/log_lines.h"

#include "core/data/numbers.h"
#include "core/read/text/blocks.h"
#include "core/read/text/text_stream.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view blanks = " \t\r";

/// Open MPI tags each write and not each line, so its "[1,0]<stdout>:" stands inside lines too.
void removeOpenMpiTags(std::string& line) {
    constexpr std::string_view tag = "]<stdout>:";
    for (std::size_t end = line.find(tag); end != npos; end = line.find(tag)) {
        const std::size_t start = std::min(line.rfind('[', end), end);
        line.erase(start, end + tag.size() - start);
    }
}

/// Of "[rank0]:", "[0]", srun's "12:", or a timestamp such as 2026-01-01T00:00:00Z; 0 if the text starts with none.
std::size_t prefixLength(std::string_view text) {
    if (const std::size_t close = text.starts_with('[') ? text.find(']') : npos; close != npos) {
        return close + (text.substr(close + 1).starts_with(':') ? 2 : 1);
    }
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    const bool taskNumber =
        word.size() > 1 && word.find_first_not_of("0123456789") == word.size() - 1 && word.back() == ':';
    const bool timestamp = word.size() > 18 && isDigit(word[0]) && word[4] == '-' && word[10] == 'T';
    return taskNumber || timestamp ? word.size() : 0;
}

} // namespace

void forEachLogLine(const Input& input, const std::function<void(const LogLine&)>& visit) {
    std::string line;
    forEachBlock(input, [&](const TextBlock& block) {
        forEachLine(block, [&](std::string_view written, std::size_t number) {
            line = written;
            makeSpacesPlain(line);
            removeOpenMpiTags(line);
            std::string_view text = trim(line);
            while (const std::size_t length = prefixLength(text)) {
                text = trim(text.substr(length));
            }
            visit({text, number, written.data() + written.size() != block.text.data() + block.text.size()});
        });
    });
}

Words wordsOf(std::string_view text) {
    Words words;
    for (std::size_t start = text.find_first_not_of(blanks); start != npos;) {
        const std::size_t end = text.find_first_of(blanks, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(blanks, end);
    }
    return words;
}

std::string_view fieldAfter(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    text = at == npos ? "" : text.substr(at + label.size());
    return trim(text.substr(0, text.find(',')));
}

double numberAfter(std::string_view text, std::string_view label) {
    const std::string_view field = fieldAfter(text, label);
    return parseNumber(field.substr(0, field.find_first_not_of("0123456789.+-e")));
}

} // namespace ringside
