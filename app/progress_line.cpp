#include "app/progress_line.h"

#include "core/base/strings.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

namespace ringside {
namespace {

constexpr std::string_view clearLine = "\r\x1b[K";

std::size_t terminalWidth() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

bool ProgressLine::isPossible() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void ProgressLine::show(std::size_t done, std::size_t all, std::string_view remark) {
    constexpr std::size_t barWidth = 24;
    const std::string filled(barWidth * done / std::max<std::size_t>(all, 1), '#');
    std::string line = fmt::format("[{:-<{}}] {}/{}, {}", filled, barWidth, done, all, printable(remark));
    // A line that wraps cannot be drawn over. It is cut between characters.
    std::size_t end = std::min(line.size(), terminalWidth() - 1);
    while (end > 0 && (static_cast<unsigned char>(line[end]) & 0xC0U) == 0x80U) {
        --end;
    }
    std::cerr << std::string(clearLine) + line.substr(0, end);
    m_shown = true;
}

void ProgressLine::erase() {
    std::cerr << (m_shown ? clearLine : "");
    m_shown = false;
}

} // namespace ringside
