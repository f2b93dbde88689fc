#include "core/sweep/run/folder_lock.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace ringside {
namespace {

/// The one file that is never replaced. NFS cannot lock a folder.
std::string lockedFileIn(const std::string& folder) {
    return folder + "/worker.log";
}

[[noreturn]] void refuse(const std::string& folder) {
    throw Error("{} is being written by another sweep", folder);
}

struct flock wholeFile() {
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

} // namespace

FolderLock::FolderLock(const std::string& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Error("{}: cannot create the run folder: {}", folder, error.message());
    }
    m_descriptor = open(lockedFileIn(folder).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (m_descriptor < 0) {
        throw Error("{}: cannot write: {}", folder, systemError());
    }
    // Any other failure is of a file system without locks, where a sweep must still be able to run.
    if (struct flock lock = wholeFile();
        fcntl(m_descriptor, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES)) {
        close(m_descriptor);
        refuse(folder);
    }
}

FolderLock::~FolderLock() {
    close(m_descriptor);
}

bool FolderLock::isHeld(const std::string& folder) {
    const int descriptor = open(lockedFileIn(folder).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    struct flock lock = wholeFile();
    const bool held = fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return held;
}

void FolderLock::refuseIfHeld(const std::string& folder) {
    if (isHeld(folder)) {
        refuse(folder);
    }
}

} // namespace ringside
