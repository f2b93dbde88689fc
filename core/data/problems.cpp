#include "core/data/problems.h"

#include "core/data/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t listedLines = 20;

} // namespace

std::string_view Problem::severityName() const {
    if (severity == Severity::Error) {
        return "error";
    }
    return severity == Severity::Warning ? "warning" : "note";
}

std::string Problem::toString() const {
    return printable(
        fmt::format("{}{}: {}: {}", file, line > 0 ? fmt::format(":{}", line) : "", severityName(), cause));
}

void Problems::note(std::string cause, std::size_t line) {
    add({Problem::Severity::Note, {}, line, std::move(cause)});
}

void Problems::warn(std::string cause, std::size_t line) {
    add({Problem::Severity::Warning, {}, line, std::move(cause)});
}

void Problems::add(Problem problem) {
    if (std::ranges::find(m_general, problem.cause, &Problem::cause) == m_general.end()) {
        m_general.push_back(std::move(problem));
    }
}

void Problems::dropLine(std::size_t line, std::string_view cause) {
    if (++m_droppedLines <= listedLines) {
        m_firstDropped.push_back({Problem::Severity::Warning, {}, line, fmt::format("line left out: {}", cause)});
    }
}

void Problems::append(const Problems& later) {
    m_general.insert(m_general.end(), later.m_general.begin(), later.m_general.end());
    m_firstDropped.insert(m_firstDropped.end(), later.m_firstDropped.begin(), later.m_firstDropped.end());
    m_firstDropped.resize(std::min(m_firstDropped.size(), listedLines));
    m_droppedLines += later.m_droppedLines;
}

std::vector<Problem> Problems::list(const std::string& file) const {
    std::vector<Problem> all = m_firstDropped;
    if (m_droppedLines > all.size()) {
        all.push_back({.cause = countOf(m_droppedLines - all.size(), "more line") + " left out"});
    }
    all.insert(all.end(), m_general.begin(), m_general.end());
    for (Problem& problem : all) {
        problem.file = file;
    }
    return all;
}

} // namespace ringside
