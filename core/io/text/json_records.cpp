#include "core/io/text/json_records.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/text/search.h"
#include "core/io/text/text_stream.h"

#include <utility>

namespace ringside {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 20U;
/// A run that is saved with every token's time and text is one record.
constexpr std::size_t largestRecordBytes = std::size_t{512} << 20U;

/// Follows quotes, backslashes, line ends and brackets. No string holds a line end, so a stray quote costs one line.
struct Nesting {
    std::size_t depth = 0;
    bool inString = false;
    std::size_t escapedPlace = std::string_view::npos;

    /// Whether this byte ends the outermost object or list.
    bool closesWith(char c, std::size_t place) {
        if (c == '"') {
            inString = inString != (place != escapedPlace);
        } else if (c == '\n') {
            inString = false;
        } else if (inString) {
            escapedPlace = c == '\\' && place != escapedPlace ? place + 1 : escapedPlace;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (c != '\\') {
            return --depth == 0;
        }
        return false;
    }
};

/// Finds where objects begin and end, since simdjson cannot stream one large document. It checks nothing else.
class Splitter {
public:
    explicit Splitter(const Input& input) : m_input(input), m_stream(input) {}

    /// Moves to the next byte that is not white space or a comma, and returns it; 0 at the end.
    char peek() {
        for (; has(0); ++m_at) {
            const char c = m_text[m_at];
            m_line += c == '\n' ? 1 : 0;
            if (static_cast<unsigned char>(c) > ' ' && c != ',') {
                return c;
            }
        }
        return 0;
    }

    std::string_view take(std::size_t length) {
        m_at += length;
        return std::string_view(m_text).substr(m_at - length, length);
    }

    std::string_view takeLine() { return take(offsetOf<'\n'>(0)); }
    template <char... Bytes>
    std::string_view takeUntil() {
        return take(offsetOf<Bytes...>(1));
    }
    std::string_view takeString() { return take(endOfString(0)); }

    /// Takes the object or list that starts here. Nothing if it is torn.
    std::optional<std::string_view> takeNested(bool oneOnALine) {
        Nesting nesting;
        for (std::size_t from = 0; has(from);) {
            const std::string_view text = std::string_view(m_text).substr(m_at + from);
            std::size_t next = text.size();
            const auto goOn = [&](std::size_t place) {
                m_line += text[place] == '\n' ? 1 : 0;
                if (nesting.closesWith(text[place], from + place) || (oneOnALine && text[place] == '\n')) {
                    next = place + 1;
                    return false;
                }
                return true;
            };
            const bool stopped = !forEachOf(text, goOn, '"', '\\', '\n', '{', '}', '[', ']');
            from += next;
            if (stopped && nesting.depth == 0) {
                return take(from);
            }
            // A writer that was killed leaves half a line, and the next one appends below it.
            if (stopped && has(from) && m_text[m_at + from] == '{') {
                take(from);
                return std::nullopt;
            }
        }
        m_at = m_text.size();
        return std::nullopt;
    }

    /// Whether the object that starts here has its first member on the same line.
    bool continuesOnLine() { return has(1) && m_text[m_at + 1] == '"'; }
    std::size_t line() const { return m_line; }

private:
    /// Whether there is a byte so far ahead. Reading more ends the life of what was taken.
    bool has(std::size_t offset) { return m_at + offset < m_text.size() || readUpTo(offset); }

    bool readUpTo(std::size_t offset) {
        if (offset > largestRecordBytes) {
            throw Error("the JSON record at line {} is over the limit of {}", m_line, formatBytes(largestRecordBytes));
        }
        m_text.erase(0, std::exchange(m_at, 0));
        while (m_more && offset >= m_text.size()) {
            throwIfStopped(m_input.stop);
            m_more = m_stream.read(m_text, m_input.headIsWhole ? m_input.head.size() + 1 : pieceBytes);
        }
        return offset < m_text.size();
    }

    /// Of the first of the bytes from `offset` on, or of the end.
    template <char... Bytes>
    std::size_t offsetOf(std::size_t offset) {
        while (has(offset)) {
            offset += findAnyOf(std::string_view(m_text).substr(m_at + offset), Bytes...);
            if (m_at + offset < m_text.size()) {
                return offset;
            }
        }
        return m_text.size() - m_at;
    }

    std::size_t endOfString(std::size_t quote) {
        std::size_t at = offsetOf<'"', '\\', '\n'>(quote + 1);
        while (has(at) && m_text[m_at + at] == '\\') {
            at = offsetOf<'"', '\\', '\n'>(has(at + 1) && m_text[m_at + at + 1] == '\n' ? at + 1 : at + 2);
        }
        return has(at) && m_text[m_at + at] == '"' ? at + 1 : at;
    }

    const Input& m_input;
    TextStream m_stream;
    std::string m_text;
    std::size_t m_at = 0;
    std::size_t m_line = 1;
    bool m_more = true;
};

/// Visits objects up to the end of their list or of the file, and returns whether it was the list's.
bool visitObjects(Splitter& json, bool inList, Problems& problems, const RecordVisitor& visit) {
    for (char next = json.peek(); next != 0; next = json.peek()) {
        const std::size_t line = json.line();
        if (inList && next == ']') {
            json.take(1);
            return true;
        }
        // The text is not quoted, since it can hold settings with secrets.
        if (next != '{') {
            inList ? json.takeUntil<'{', ']', '\n'>() : json.takeLine();
            problems.dropLine(line, "not a JSON object");
        } else if (const std::optional<std::string_view> record = json.takeNested(!inList && json.continuesOnLine())) {
            try {
                visit(*record, line);
            } catch (const Error& error) {
                problems.dropLine(line, error.what());
            }
        } else {
            problems.dropLine(line, "the record is cut short");
        }
    }
    return false;
}

void visitList(Splitter& json, Problems& problems, const RecordVisitor& visit) {
    json.take(1);
    if (!visitObjects(json, true, problems, visit)) {
        problems.warn("the file is cut short, and is read up to its last whole record");
    }
}

} // namespace

void forEachJsonRecord(const Input& input, Problems& problems, const RecordVisitor& visit) {
    Splitter json(input);
    while (json.peek() == '[') {
        visitList(json, problems, visit);
    }
    visitObjects(json, false, problems, visit);
}

Json forEachJsonElement(const Input& input, std::string_view key, Problems& problems, const RecordVisitor& visit) {
    Splitter json(input);
    if (json.peek() == '[') {
        visitList(json, problems, visit);
        return {};
    }
    json.takeUntil<'"'>();
    const std::string quotedKey = fmt::format("\"{}\"", key);
    Names members;
    while (json.peek() == '"') {
        const std::string name(json.takeString());
        if (json.peek() != ':') {
            break;
        }
        json.take(1);
        const char first = json.peek();
        if (first == '[' && name == quotedKey) {
            visitList(json, problems, visit);
        } else if (first == '{' || first == '[') {
            members.push_back(fmt::format("{}:{}", name, json.takeNested(false).value_or("null")));
        } else {
            first == '"' ? json.takeString() : json.takeUntil<',', '}'>();
        }
    }
    try {
        return Json::parse("{" + join(members, ",") + "}");
    } catch (const Error& error) {
        problems.warn(fmt::format("all but its {} is ignored: {}", key, error.what()));
        return {};
    }
}

} // namespace ringside
