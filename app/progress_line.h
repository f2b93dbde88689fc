#pragma once

#include <string>

namespace ringside {

/// A bar on a terminal's last line, which is erased when it goes.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { erase(); }

    /// False where standard error is a file or a pipe.
    static bool isPossible();

    void show(std::size_t done, std::size_t all, std::string_view remark);
    void erase();

private:
    bool m_shown = false;
};

} // namespace ringside
