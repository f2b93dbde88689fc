#include "core/io/storage/file.h"

#include "core/io/storage/compression.h"

#include <array>
#include <filesystem>
#include <utility>

namespace ringside {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> compressionSuffixes{".gz", ".zst", ".xz", ".bz2", ""};

class Memory : public Storage {
public:
    explicit Memory(std::string bytes) : m_bytes(std::make_shared<const std::string>(std::move(bytes))) {}

    std::unique_ptr<ByteStream> open(const std::string& /*path*/) const override { return streamOfMemory(m_bytes); }

private:
    std::shared_ptr<const std::string> m_bytes;
};

/// Lets each "../" from `at` on cancel the folder before it, and asks for the working directory only if they run out.
std::string climbed(std::string path, std::size_t at) {
    while (path.compare(at, 3, "../") == 0) {
        const std::size_t start = at < 2 ? at : path.rfind('/', at - 2) + 1;
        if (isOneOf(std::string_view(path).substr(start, at - start), Spellings{"", "/", "./", "../"})) {
            return fs::absolute(path).lexically_normal();
        }
        path.erase(start, at + 3 - start);
        at = start;
    }
    return path;
}

} // namespace

std::string Storage::identityOf(const std::string& path) const {
    return identityOnDisk(path);
}

std::unique_ptr<ByteStream> Disk::open(const std::string& path) const {
    return streamOfDiskFile(path);
}

std::optional<File> Disk::find(const std::string& path) const {
    std::error_code error;
    return fs::is_regular_file(path, error) ? std::optional(fileOnDisk(path)) : std::nullopt;
}

Names Disk::namesIn(const std::string& folder) const {
    Names names;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        names.push_back(entry.path().filename());
    }
    return names;
}

std::string identityOnDisk(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(path, error);
    return error ? path : canonical.string();
}

std::unique_ptr<ByteStream> File::open() const {
    std::unique_ptr<ByteStream> stored = storage->open(path);
    // The looks at its first bytes would each be a system call.
    constexpr std::size_t smallBytes = 16384;
    stored->peek(size < smallBytes && stored->canSeek() ? size + 1 : 0);
    return decompressed(std::move(stored), outerSize);
}

std::string File::packing() const {
    return storage->archivePath() + path.substr(withoutCompressionSuffix(path).size());
}

std::optional<File> File::neighbour(const std::string& relative) const {
    std::string wanted = path.substr(0, path.rfind('/') + 1) + relative;
    // ".." is the folder that the user sees above, even where a link led here.
    if (relative.starts_with("..")) {
        wanted = storage->archivePath().empty() ? climbed(wanted, wanted.size() - relative.size())
                                                : fs::path(wanted).lexically_normal().string();
    }
    std::optional<File> found = storage->find(wanted);
    for (std::size_t at = 0, end = wanted.size(); !found && !compressionSuffixes.at(at).empty(); ++at) {
        found = storage->find(wanted.erase(end).append(compressionSuffixes.at(at)));
    }
    return found;
}

File fileOnDisk(std::string path) {
    static const auto disk = std::make_shared<const Disk>();
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    return {std::move(path), disk, error ? 0 : size, error ? 0 : size};
}

File fileInMemory(std::string name, std::string bytes) {
    const std::size_t size = bytes.size();
    return {std::move(name), std::make_shared<const Memory>(std::move(bytes)), size, size};
}

std::string_view withoutCompressionSuffix(std::string_view path) {
    for (const std::string_view suffix : compressionSuffixes) {
        if (path.ends_with(suffix)) {
            return path.substr(0, path.size() - suffix.size());
        }
    }
    return path;
}

} // namespace ringside
