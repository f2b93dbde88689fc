#include "core/io/storage/changes.h"

#include "core/base/error.h"
#include "core/io/storage/globs.h"

#include <sys/stat.h>

#include <filesystem>
#include <set>

namespace ringside {
namespace {

namespace fs = std::filesystem;

using Folders = std::set<std::pair<dev_t, ino_t>>;

/// A sum, since a folder lists its files in no fixed order.
std::uint64_t stampOfTree(const std::string& path, Folders& entered, const std::stop_token& stop) {
    throwIfStopped(stop);
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return 0;
    }
    if (!S_ISDIR(status.st_mode)) {
        return std::hash<std::string>()(
            fmt::format("{} {} {}.{}", path, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
    }
    std::uint64_t sum = 0;
    if (!entered.emplace(status.st_dev, status.st_ino).second) {
        return sum;
    }
    std::error_code error;
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        sum += entry->path().filename().string().starts_with('.') ? 0 : stampOfTree(entry->path(), entered, stop);
    }
    return sum;
}

} // namespace

std::uint64_t stampOf(const std::string& path, const std::stop_token& stop) {
    std::error_code error;
    fs::path existing = path;
    while (existing.has_relative_path() && !fs::exists(existing, error)) {
        existing = existing.parent_path();
    }
    // A path into an archive changes with the archive.
    const bool found = existing == path || fs::is_regular_file(existing, error);
    Folders entered;
    std::uint64_t sum = 0;
    for (const std::string& match : found ? Names{existing} : expandGlob(path, stop)) {
        sum += stampOfTree(match, entered, stop);
    }
    return sum;
}

} // namespace ringside
