#include "core/io/storage/archive.h"

#include "core/base/error.h"
#include "core/io/storage/compression.h"
#include "core/io/storage/unpacker.h"
#include "core/io/text/text_stream.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

namespace ringside {
namespace {

constexpr std::size_t largestKeptMember = std::size_t{1} << 20U;
constexpr std::size_t mostKeptBytes = std::size_t{128} << 20U;
/// Summaries and configs are read out of turn, so they are kept even after the others no longer are.
constexpr std::size_t smallMember = std::size_t{32} << 10U;
constexpr std::size_t mostIdleCursors = 8;

/// The name below the archive, less any way out of it; empty for a hidden file.
std::string visibleName(std::string stored) {
    tidyText(stored);
    const Names parts = without(split(stored, '/'), {"", ".", ".."});
    const auto isHidden = [](const std::string& part) { return part.starts_with('.') || part == "__MACOSX"; };
    return std::ranges::any_of(parts, isHidden) ? "" : join(parts, "/");
}

class Archive : public Storage {
public:
    explicit Archive(File file) : m_file(std::move(file)) {}

    ArchiveContents list(std::uint64_t& unpackedSize, const std::stop_token& stop);
    std::unique_ptr<ByteStream> open(const std::string& path) const override;
    std::optional<File> find(const std::string& path) const override;
    Names namesIn(const std::string& folder) const override;
    std::string archivePath() const override { return m_file.path; }

    /// A cursor that has finished with its member can go on to a later one, so reading in turn takes linear time.
    void giveBack(std::unique_ptr<Unpacker> cursor) const;

private:
    struct Member {
        std::size_t turn = 0;
        std::uint64_t size = 0;
        std::shared_ptr<const std::string> kept;
    };

    void add(const Unpacker::Member& found, Unpacker& cursor);
    std::unique_ptr<Unpacker> newCursor() const {
        return std::make_unique<Unpacker>(m_file.open(), Unpacker::Packing::TarOrZip);
    }
    std::unique_ptr<Unpacker> cursorAt(std::size_t turn) const;
    std::string nameOf(const std::string& path) const {
        return std::filesystem::path(path).lexically_normal().lexically_relative(
            std::filesystem::path(m_file.path).lexically_normal());
    }
    File fileOf(const std::string& name, const Member& member) const {
        return {m_file.path + "/" + name, shared_from_this(), member.size, m_file.outerSize,
                member.kept ? 0 : member.turn};
    }

    File m_file;
    std::map<std::string, Member> m_members;
    std::size_t m_keptBytes = 0;
    mutable std::mutex m_mutex;
    /// By the members that they have seen.
    mutable std::multimap<std::size_t, std::unique_ptr<Unpacker>> m_idleCursors;
};

class MemberStream : public ByteStream {
public:
    MemberStream(std::shared_ptr<const Archive> archive, std::unique_ptr<Unpacker> cursor, std::uint64_t outerSize)
        : m_archive(std::move(archive)), m_cursor(std::move(cursor)), m_outerSize(outerSize) {}
    MemberStream(const MemberStream&) = delete;
    MemberStream& operator=(const MemberStream&) = delete;
    ~MemberStream() override {
        if (!m_failed) {
            m_archive->giveBack(std::move(m_cursor));
        }
    }

private:
    std::size_t readSome(char* to, std::size_t size) override {
        m_failed = true;
        const std::size_t got = m_cursor->read(to, size);
        // A zip can understate the size of a member.
        checkUnpackedSize(m_unpacked += got, m_outerSize);
        m_failed = false;
        return got;
    }

    std::shared_ptr<const Archive> m_archive;
    std::unique_ptr<Unpacker> m_cursor;
    std::uint64_t m_outerSize;
    std::uint64_t m_unpacked = 0;
    bool m_failed = false;
};

void Archive::add(const Unpacker::Member& found, Unpacker& cursor) {
    const std::string name = visibleName(found.name);
    if (const auto target = m_members.find(visibleName(found.linkedTo)); target != m_members.end() && !name.empty()) {
        m_members[name] = target->second;
        return;
    }
    if (name.empty() || !found.isFile || !found.linkedTo.empty()) {
        return;
    }
    Member& member = m_members[name] = {cursor.membersSeen(), found.size};
    if (found.size > largestKeptMember || m_keptBytes > mostKeptBytes * (found.size <= smallMember ? 4 : 1)) {
        return;
    }
    // One byte more shows a member that is larger than it says, as in a zip that is read without its directory.
    std::string bytes(found.size + 1, 0);
    std::size_t filled = 0;
    try {
        for (std::size_t got = 1; got > 0 && filled < bytes.size(); filled += got) {
            got = cursor.read(&bytes[filled], bytes.size() - filled);
        }
    } catch (const Error&) {
        // It fails again when it is opened, and is then reported under its own name.
        return;
    }
    if (filled < bytes.size()) {
        bytes.resize(filled);
        m_keptBytes += filled;
        member.kept = std::make_shared<const std::string>(std::move(bytes));
    }
}

ArchiveContents Archive::list(std::uint64_t& unpackedSize, const std::stop_token& stop) {
    ArchiveContents contents;
    const std::unique_ptr<Unpacker> cursor = newCursor();
    const auto nextMember = [&]() -> std::optional<Unpacker::Member> {
        try {
            return cursor->next();
        } catch (const Error& error) {
            contents.failure = error.what();
            return std::nullopt;
        }
    };
    while (const std::optional<Unpacker::Member> found = nextMember()) {
        throwIfStopped(stop);
        checkUnpackedSize(unpackedSize += found->size, m_file.outerSize);
        if (cursor->membersSeen() > mostFilesInSource) {
            throw Error("it has over the limit of {}", countOf(mostFilesInSource, "file"));
        }
        add(*found, *cursor);
    }
    // A compressed archive has its checksum at the very end, and no member can be trusted if that is wrong.
    std::string rest(largestKeptMember, 0);
    while (!cursor->packed().canSeek() && cursor->packed().read(rest.data(), rest.size()) > 0) {
        throwIfStopped(stop);
    }
    if (cursor->packed().wasCutShort()) {
        contents.failure = "it is cut short";
    }
    for (const auto& [name, member] : m_members) {
        contents.members.push_back(fileOf(name, member));
    }
    return contents;
}

std::unique_ptr<ByteStream> Archive::open(const std::string& path) const {
    const Member& member = m_members.at(nameOf(path));
    if (member.kept) {
        return streamOfMemory(member.kept);
    }
    return std::make_unique<MemberStream>(std::static_pointer_cast<const Archive>(shared_from_this()),
                                          cursorAt(member.turn), m_file.outerSize);
}

std::optional<File> Archive::find(const std::string& path) const {
    const auto found = m_members.find(nameOf(path));
    return found == m_members.end() ? std::nullopt : std::optional(fileOf(found->first, found->second));
}

Names Archive::namesIn(const std::string& folder) const {
    std::string prefix = std::filesystem::path(nameOf(folder)) / "";
    prefix.erase(0, prefix.starts_with("./") ? 2 : 0);
    Names names;
    for (auto at = m_members.lower_bound(prefix); at != m_members.end() && at->first.starts_with(prefix); ++at) {
        const std::string name = at->first.substr(prefix.size(), at->first.find('/', prefix.size()) - prefix.size());
        if (names.empty() || names.back() != name) {
            names.push_back(name);
        }
    }
    return names;
}

std::unique_ptr<Unpacker> Archive::cursorAt(std::size_t turn) const {
    std::unique_ptr<Unpacker> cursor;
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto tooFar = m_idleCursors.lower_bound(turn); tooFar != m_idleCursors.begin()) {
            cursor = std::move(m_idleCursors.extract(std::prev(tooFar)).mapped());
        }
    }
    if (!cursor) {
        cursor = newCursor();
    }
    while (cursor->membersSeen() < turn) {
        if (!cursor->next()) {
            throw Error("the archive changed while it was read");
        }
    }
    return cursor;
}

void Archive::giveBack(std::unique_ptr<Unpacker> cursor) const {
    const std::scoped_lock lock(m_mutex);
    if (m_idleCursors.size() == mostIdleCursors) {
        m_idleCursors.erase(m_idleCursors.begin());
    }
    const std::size_t seen = cursor->membersSeen();
    m_idleCursors.emplace(seen, std::move(cursor));
}

} // namespace

bool isArchive(const File& file) {
    constexpr std::size_t tarMagicAt = 257;
    constexpr std::string_view tarMagic = "ustar";
    const std::unique_ptr<ByteStream> bytes = file.open();
    const std::string_view start = bytes->peek(tarMagicAt + tarMagic.size());
    return start.starts_with("PK\x03\x04") ||
           (start.size() > tarMagicAt && start.substr(tarMagicAt) == tarMagic && contains(start, {"\0", 1}));
}

ArchiveContents listArchive(const File& archive, std::uint64_t& unpackedSize, const std::stop_token& stop) {
    return std::make_shared<Archive>(archive)->list(unpackedSize, stop);
}

} // namespace ringside
