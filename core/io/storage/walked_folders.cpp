#include "core/io/storage/walked_folders.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/parallel.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>

namespace ringside {
namespace {

using Entry = WalkedFolders::Entry;

Entry entryOf(int folder, const dirent& listed) {
    Entry entry{.name = static_cast<const char*>(listed.d_name), .isLink = listed.d_type == DT_LNK};
    struct stat status{};
    // Some file systems do not give types in a listing.
    if (listed.d_type == DT_UNKNOWN && fstatat(folder, entry.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
        entry.isLink = S_ISLNK(status.st_mode);
    }
    if (listed.d_type == DT_DIR) {
        entry.type = Entry::Type::Folder;
    } else if (fstatat(folder, entry.name.c_str(), &status, 0) == 0) {
        const Entry::Type unlessFile = S_ISDIR(status.st_mode) ? Entry::Type::Folder : Entry::Type::Other;
        entry.type = S_ISREG(status.st_mode) ? Entry::Type::File : unlessFile;
        entry.size = status.st_size;
    }
    return entry;
}

const char* nameOf(const Entry& entry) {
    return entry.name.c_str();
}

bool comesBefore(const char* left, const char* right) {
    return strverscmp(left, right) < 0;
}

void list(const std::string& path, WalkedFolders::Folder& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(path.c_str()), closedir);
    while (listing) {
        errno = 0;
        const dirent* listed = readdir(listing.get());
        if (!listed) {
            break;
        }
        if (!isOneOf(static_cast<const char*>(listed->d_name), Spellings{".", ".."})) {
            folder.entries.push_back(entryOf(dirfd(listing.get()), *listed));
        }
    }
    folder.failure = errno == 0 ? "" : systemError();
    std::ranges::sort(folder.entries, comesBefore, nameOf);
}

} // namespace

const WalkedFolders::Folder& WalkedFolders::walk(const std::string& path, std::string identity,
                                                 const std::stop_token& stop) {
    const auto [root, isNew] = m_folders.try_emplace(path, Folder{std::move(identity)});
    // A level at a time, since one folder is mostly too little work to share among cores.
    for (Level level(isNew ? 1 : 0, &*root); !level.empty(); level = addLevelBelow(level)) {
        constexpr std::size_t fewestForAThread = 64;
        const auto listOne = [&](std::size_t at) {
            throwIfStopped(stop);
            list(level[at]->first, level[at]->second);
        };
        forEachInParallel(level.size(), listOne, level.size() / fewestForAThread);
    }
    return m_folders.at(path);
}

WalkedFolders::Level WalkedFolders::addLevelBelow(const Level& level) {
    // A tree may prove to be over the limit of files, and is then not worth walking to its end.
    constexpr std::size_t mostEntriesAhead = 1'000'000;
    Level below;
    for (const auto* parent : level) {
        const auto& [path, folder] = *parent;
        m_entryCount += folder.entries.size();
        for (const Entry& entry : folder.entries) {
            if (entry.type == Entry::Type::Folder && !entry.isLink && !entry.isHidden() &&
                m_entryCount < mostEntriesAhead) {
                const auto [known, isNew] =
                    m_folders.try_emplace(path + entry.name + "/", Folder{folder.identity + entry.name + "/"});
                below.insert(below.end(), isNew ? 1 : 0, &*known);
            }
        }
    }
    return below;
}

File WalkedFolders::fileOf(std::string path, const Entry& entry) const {
    return {std::move(path), shared_from_this(), entry.size, entry.size};
}

std::pair<const WalkedFolders::Folder*, const Entry*> WalkedFolders::locate(const std::string& path) const {
    const std::size_t nameStart = path.rfind('/') + 1;
    const auto folder = m_folders.find(std::string_view(path).substr(0, nameStart));
    const std::string_view name = std::string_view(path).substr(nameStart);
    if (folder == m_folders.end() || !folder->second.failure.empty() || isOneOf(name, Spellings{"", ".", ".."})) {
        return {};
    }
    const std::vector<Entry>& entries = folder->second.entries;
    constexpr std::size_t fewestToBisect = 128;
    const auto entry = entries.size() < fewestToBisect
                           ? std::ranges::find_if(
                                 entries, [name](const Entry& one) { return isSameText(one.name, name); })
                           : std::ranges::lower_bound(entries, &path[nameStart], comesBefore, nameOf);
    return {&folder->second, entry != entries.end() && entry->name == name ? &*entry : nullptr};
}

std::optional<File> WalkedFolders::find(const std::string& path) const {
    if (const auto [folder, entry] = locate(path); folder) {
        return entry && entry->type == Entry::Type::File ? std::optional(fileOf(path, *entry)) : std::nullopt;
    }
    const std::scoped_lock lock(m_mutex);
    const auto [known, isNew] = m_elsewhere.try_emplace(path);
    if (isNew) {
        known->second = Disk::find(path);
    }
    return known->second;
}

Names WalkedFolders::namesIn(const std::string& folder) const {
    const auto [parent, entry] = locate(folder);
    return parent && !entry ? Names() : Disk::namesIn(folder);
}

std::string WalkedFolders::identityOf(const std::string& path) const {
    const auto [folder, entry] = locate(path);
    return !folder || (entry && entry->isLink) ? identityOnDisk(path)
                                               : folder->identity + path.substr(path.rfind('/') + 1);
}

} // namespace ringside
