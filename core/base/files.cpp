#include "core/base/files.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>

namespace ringside {
namespace {

class OutputFile {
public:
    OutputFile(const std::string& path, int flags)
        : m_descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666)) {}
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile() {
        if (isOpen()) {
            close(m_descriptor);
        }
    }

    bool isOpen() const { return m_descriptor >= 0; }
    bool sync() const { return isOpen() && fsync(m_descriptor) == 0; }

    /// On failure the file is cut back to what it was, and errno tells why.
    bool append(std::string_view content) const {
        if (!isOpen()) {
            return false;
        }
        const off_t sizeBefore = lseek(m_descriptor, 0, SEEK_END);
        while (!content.empty()) {
            const ssize_t written = write(m_descriptor, content.data(), content.size());
            if (written >= 0) {
                content.remove_prefix(written);
            } else if (const int cause = errno; cause != EINTR) {
                std::ignore = ftruncate(m_descriptor, sizeBefore);
                errno = cause;
                return false;
            }
        }
        return true;
    }

private:
    int m_descriptor;
};

[[noreturn]] void failToWrite(const std::string& path, const std::string& cause) {
    throw Error("{}: cannot write: {}", path, cause);
}

} // namespace

std::string systemError() {
    return std::generic_category().message(errno);
}

void replaceFile(const std::string& path, std::string_view content) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A device or a pipe is written to, since a file in its place would break whatever uses it.
    if (fs::is_other(old)) {
        appendToFile(path, content);
        return;
    }
    static std::atomic<unsigned> drafts = 0;
    const fs::path target = fs::is_regular_file(old) ? fs::canonical(path, ignored) : fs::path(path);
    const std::string draft =
        fs::path(target).replace_filename(fmt::format(".ringside-{}-{}.part", getpid(), drafts++));
    const OutputFile file(draft, O_TRUNC);
    if (fs::is_regular_file(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!file.append(content) || !file.sync() || rename(draft.c_str(), target.c_str()) != 0) {
        const std::string cause = systemError();
        unlink(draft.c_str());
        failToWrite(path, cause);
    }
}

void appendToFile(const std::string& path, std::string_view content) {
    const OutputFile file(path, O_APPEND);
    if (!file.append(content)) {
        failToWrite(path, systemError());
    }
}

} // namespace ringside
