#pragma once

#include <string>

namespace ringside {

/// Keeps other sweeps out of a run folder. It ends with the process, however that ends.
class FolderLock {
public:
    /// Creates the folder if need be. Throws an Error if it cannot, or if another sweep holds it.
    explicit FolderLock(const std::string& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    static bool isHeld(const std::string& folder);
    /// Throws as the constructor would, and creates nothing.
    static void refuseIfHeld(const std::string& folder);

private:
    int m_descriptor = -1;
};

} // namespace ringside
