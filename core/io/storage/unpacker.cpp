#include "core/io/storage/unpacker.h"

#include "core/base/error.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <utility>

namespace ringside {
namespace {

/// libarchive gives names in the thread's locale, and none at all where that lacks their letters.
class Utf8Names {
public:
    Utf8Names() {
        static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        m_before = uselocale(utf8);
    }
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;
    ~Utf8Names() { uselocale(m_before); }

private:
    locale_t m_before;
};

std::string textOf(const char* text) {
    return text ? text : "";
}

} // namespace

struct UnpackerCallbacks {
    static la_ssize_t read(archive* /*archive*/, void* owner, const void** bytes) {
        Unpacker& self = *static_cast<Unpacker*>(owner);
        try {
            const std::size_t got = self.m_packed->read(self.m_buffer.data(), self.m_buffer.size());
            self.m_ranOut = got == 0;
            *bytes = self.m_buffer.data();
            return static_cast<la_ssize_t>(got);
        } catch (...) {
            self.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    static la_int64_t seek(archive* /*archive*/, void* owner, la_int64_t offset, int whence) {
        const std::int64_t place = static_cast<Unpacker*>(owner)->m_packed->seek(offset, whence);
        return place < 0 ? ARCHIVE_FATAL : place;
    }
};

Unpacker::Unpacker(std::unique_ptr<ByteStream> packed, Packing packing)
    : m_packed(std::move(packed)), m_buffer(std::size_t{64} << 10U), m_archive(archive_read_new(), archive_read_free) {
    archive* const reader = m_archive.get();
    if (packing == Packing::Compression) {
        // Anything but ARCHIVE_OK means that it would run an outside program.
        for (const auto enable :
             {archive_read_support_filter_zstd, archive_read_support_filter_xz, archive_read_support_filter_bzip2}) {
            if (enable(reader) != ARCHIVE_OK) {
                throw Error("this system's libarchive lacks zstd, xz or bzip2");
            }
        }
        archive_read_support_format_raw(reader);
        archive_read_support_format_empty(reader);
    } else {
        archive_read_support_format_tar(reader);
        archive_read_support_format_zip(reader);
        if (m_packed->canSeek()) {
            archive_read_set_seek_callback(reader, UnpackerCallbacks::seek);
        }
    }
    if (archive_read_open(reader, this, nullptr, UnpackerCallbacks::read, nullptr) != ARCHIVE_OK) {
        fail();
    }
}

Unpacker::~Unpacker() = default;

std::optional<Unpacker::Member> Unpacker::next() {
    const Utf8Names inUtf8;
    archive_entry* entry = nullptr;
    const int outcome = archive_read_next_header(m_archive.get(), &entry);
    if (outcome == ARCHIVE_EOF && !m_failure) {
        return std::nullopt;
    }
    if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN) {
        fail();
    }
    ++m_membersSeen;
    return Member{.name = textOf(archive_entry_pathname(entry)),
                  .linkedTo = textOf(archive_entry_hardlink(entry)),
                  .size = static_cast<std::uint64_t>(std::max<la_int64_t>(0, archive_entry_size(entry))),
                  .isFile = archive_entry_filetype(entry) == AE_IFREG};
}

std::size_t Unpacker::read(char* to, std::size_t size) {
    const la_ssize_t got = archive_read_data(m_archive.get(), to, size);
    if (got < 0) {
        fail();
    }
    return got;
}

void Unpacker::fail() const {
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
    const std::string cause = textOf(archive_error_string(m_archive.get()));
    throw Error("cannot unpack: {}", cause.empty() ? "it is damaged or cut short" : cause);
}

} // namespace ringside
