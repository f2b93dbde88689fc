#pragma once

#include "core/base/draft_folder.h"
#include "ui/export/figure_file.h"

#include <deque>
#include <future>

namespace ringside {

/// Encodes and writes files on all cores, with no more in memory than there are cores. Unless it is published, it
/// leaves nothing behind.
class FigureFolder {
public:
    explicit FigureFolder(const std::string& folder) : m_draft(folder) {}

    /// Whether `add` would have to wait.
    bool isBusy() const;
    /// Throws the Error of an earlier file.
    void add(const std::string& name, Encoding encode);
    void publish();

private:
    DraftFolder m_draft;
    /// After the draft, so that they end before it is removed.
    std::deque<std::future<void>> m_writing;
};

} // namespace ringside
