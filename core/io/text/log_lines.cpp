#include "core/io/text/log_lines.h"

#include "core/base/numbers.h"
#include "core/io/text/blocks.h"
#include "core/io/text/text_stream.h"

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

/// Of "[rank0]:", srun's "12:", pdsh's "node-1:", Ray's "(… pid=7)", Compose's "trainer-1 |", or a date and time; 0 if
/// the text starts with none.
std::size_t prefixLength(std::string_view text) {
    if (const std::size_t close = text.starts_with('[') ? text.find(']') : npos; close != npos) {
        return close + (text.substr(close + 1).starts_with(':') ? 2 : 1);
    }
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    if (const std::size_t close = text.starts_with('(') ? text.find(')') : npos;
        close != npos && contains(text.substr(0, close), "pid=")) {
        return close + 1;
    }
    const bool numbered = word.find_first_of("0123456789") != npos;
    const std::size_t next = std::min(text.find_first_not_of(blanks, word.size()), text.size());
    if (numbered && contains(word, "-") && text.substr(next).starts_with("| ")) {
        return next + 1;
    }
    const bool dated = word.size() >= 10 && isDigit(word[0]) && word[4] == '-' && word[7] == '-';
    if (dated && word.size() == 10 && text.substr(next).find(':') == 2) {
        return std::min(text.find_first_of(blanks, next), text.size());
    }
    const bool host = numbered && word.find(':') == word.size() - 1;
    return host || (dated && word.size() > 18 && word[10] == 'T') ? word.size() : 0;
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
