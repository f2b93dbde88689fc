#pragma once

#include "core/base/strings.h"

namespace ringside {

/// A folder that holds this file has a report's tables, and is passed over when a folder around it is opened.
inline constexpr const char* reportMarker = ".ringside-report";

/// Files that reach their folder only once all are written, so that a failure or a cancel changes nothing there.
class DraftFolder {
public:
    /// Creates the folder if need be. Throws an Error if it cannot be written.
    explicit DraftFolder(std::string folder);
    DraftFolder(const DraftFolder&) = delete;
    DraftFolder& operator=(const DraftFolder&) = delete;
    ~DraftFolder();

    /// Any thread may call it. The name may have folders in it.
    void write(const std::string& name, std::string_view content) const;
    void publish() const;

private:
    std::string m_folder;
    std::string m_draft;
    bool m_created = false;
};

} // namespace ringside
