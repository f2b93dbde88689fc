#include "core/base/problems.h"

#include "core/base/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t listedLines = 20;

} // namespace

void Problems::note(Message message, std::size_t line) {
    add(std::move(message), Message::Severity::Note, line);
}

void Problems::warn(Message message, std::size_t line) {
    add(std::move(message), Message::Severity::Warning, line);
}

void Problems::add(Message message, Message::Severity severity, std::size_t line) {
    if (std::ranges::find(m_general, message.text, &Message::text) == m_general.end()) {
        message.severity = severity;
        message.line = line;
        m_general.push_back(std::move(message));
    }
}

void Problems::dropLine(std::size_t line, std::string_view cause) {
    if (++m_droppedLines <= listedLines) {
        m_firstDropped.push_back({Message::Severity::Warning, {}, line, fmt::format("line left out: {}", cause)});
    }
}

void Problems::append(const Problems& later) {
    m_general.insert(m_general.end(), later.m_general.begin(), later.m_general.end());
    m_firstDropped.insert(m_firstDropped.end(), later.m_firstDropped.begin(), later.m_firstDropped.end());
    m_firstDropped.resize(std::min(m_firstDropped.size(), listedLines));
    m_droppedLines += later.m_droppedLines;
}

Messages Problems::list(const std::string& file) const {
    Messages all = m_firstDropped;
    if (m_droppedLines > all.size()) {
        all.push_back(Message::warning(countOf(m_droppedLines - all.size(), "more line") + " left out"));
    }
    all.insert(all.end(), m_general.begin(), m_general.end());
    for (Message& problem : all) {
        problem.file = file;
    }
    return all;
}

} // namespace ringside
