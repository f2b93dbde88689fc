#pragma once

#include "core/base/message.h"

#include <cstdint>
#include <string>
#include <vector>

namespace ringside {

/// The problems of one file. Dropped lines are all counted, and the first of them are listed.
class Problems {
public:
    void note(Message message, std::size_t line = 0);
    void warn(Message message, std::size_t line = 0);
    void dropLine(std::size_t line, std::string_view cause);
    void append(const Problems& later);

    std::size_t droppedLines() const { return m_droppedLines; }
    Messages list(const std::string& file) const;

private:
    /// A cause is listed once, with the line at which it first came up.
    void add(Message message, Message::Severity severity, std::size_t line);

    Messages m_general;
    Messages m_firstDropped;
    std::size_t m_droppedLines = 0;
};

} // namespace ringside
