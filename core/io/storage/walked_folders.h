#pragma once

#include "core/io/storage/file.h"

#include <mutex>
#include <unordered_map>

namespace ringside {

/// The disk as one walk saw it. Readers ask after a dozen neighbours of each file, and here that costs no system call.
class WalkedFolders : public Disk {
public:
    struct Entry {
        enum class Type : std::uint8_t { File, Folder, Other };

        std::string name;
        /// Of a link's target.
        Type type = Type::Other;
        bool isLink = false;
        std::uint64_t size = 0;

        bool isHidden() const { return name.starts_with('.'); }
    };

    struct Folder {
        /// With a slash at its end.
        std::string identity;
        /// In natural order.
        std::vector<Entry> entries;
        /// Why there may be more.
        std::string failure;
    };

    /// Only before any other thread has it. The path ends with a slash. The folders below it are walked too, on all
    /// cores, so that later calls have them ready.
    const Folder& walk(const std::string& path, std::string identity, const std::stop_token& stop);
    File fileOf(std::string path, const Entry& entry) const;

    std::optional<File> find(const std::string& path) const override;
    Names namesIn(const std::string& folder) const override;
    std::string identityOf(const std::string& path) const override;

private:
    using Level = std::vector<std::pair<const std::string, Folder>*>;

    /// Returns the new folders, which are still to be listed.
    Level addLevelBelow(const Level& level);
    /// The walked folder that the path is in, and its entry there. Either may be null.
    std::pair<const Folder*, const Entry*> locate(const std::string& path) const;

    std::unordered_map<std::string, Folder, TextHash, std::equal_to<>> m_folders;
    std::size_t m_entryCount = 0;
    /// Files in folders that were not walked, or under another name.
    mutable std::unordered_map<std::string, std::optional<File>> m_elsewhere;
    mutable std::mutex m_mutex;
};

} // namespace ringside
