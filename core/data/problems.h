#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ringside {

/// Something that the user should know about an input.
struct Problem {
    enum class Severity : std::uint8_t {
        Note,    ///< Something was assumed.
        Warning, ///< Something was left out, or may mislead.
        Error,   ///< The file was not opened.
    };

    Severity severity = Severity::Warning;
    std::string file;
    /// From 1; 0 where the problem concerns the whole file.
    std::size_t line = 0;
    std::string cause;

    std::string_view severityName() const;
    /// "file:line: warning: cause"
    std::string toString() const;
};

/// The problems of one file. Dropped lines are all counted, and the first of them are listed.
class Problems {
public:
    void note(std::string cause, std::size_t line = 0);
    void warn(std::string cause, std::size_t line = 0);
    void dropLine(std::size_t line, std::string_view cause);
    void append(const Problems& later);

    std::size_t droppedLines() const { return m_droppedLines; }
    std::vector<Problem> list(const std::string& file) const;

private:
    /// A cause is listed once, with the line at which it first came up.
    void add(Problem problem);

    std::vector<Problem> m_general;
    std::vector<Problem> m_firstDropped;
    std::size_t m_droppedLines = 0;
};

} // namespace ringside
