#include "core/io/storage/compression.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/storage/unpacker.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <utility>

namespace ringside {
namespace {

constexpr std::string_view gzipMagic = "\x1f\x8b";

/// Through ISA-L, because libarchive does not verify gzip's checksum, and a damaged number would pass.
class GzipStream : public ByteStream {
public:
    GzipStream(std::unique_ptr<ByteStream> stored, std::uint64_t outerSize)
        : m_stored(std::move(stored)), m_outerSize(outerSize), m_input(std::size_t{128} << 10U) {
        isal_inflate_init(&m_state);
        m_state.crc_flag = ISAL_GZIP;
    }

    bool wasCutShort() const override { return m_state.block_state != ISAL_BLOCK_FINISH; }

private:
    std::size_t readSome(char* to, std::size_t size) override {
        const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(size, INT32_MAX));
        m_state.next_out = reinterpret_cast<std::uint8_t*>(to);
        m_state.avail_out = room;
        for (bool more = true; more && m_state.avail_out == room;) {
            more = refill();
            if (m_state.block_state == ISAL_BLOCK_FINISH && !startNextMember()) {
                break;
            }
            if (isal_inflate(&m_state) < 0) {
                throw Error("cannot unpack: the gzip data is damaged");
            }
        }
        const std::size_t got = room - m_state.avail_out;
        checkUnpackedSize(m_unpacked += got, m_outerSize);
        return got;
    }

    bool refill() {
        if (m_state.avail_in == 0) {
            m_state.next_in = m_input.data();
            m_state.avail_in =
                static_cast<std::uint32_t>(m_stored->read(reinterpret_cast<char*>(m_input.data()), m_input.size()));
        }
        return m_state.avail_in > 0;
    }

    /// Logs are often several gzip files joined. Whatever else follows the last one is padding.
    bool startNextMember() {
        if (m_state.avail_in == 0 || *m_state.next_in != gzipMagic.front()) {
            return false;
        }
        isal_inflate_reset(&m_state);
        m_state.crc_flag = ISAL_GZIP;
        return true;
    }

    std::unique_ptr<ByteStream> m_stored;
    std::uint64_t m_outerSize;
    std::uint64_t m_unpacked = 0;
    std::vector<std::uint8_t> m_input;
    inflate_state m_state{};
};

class FilteredStream : public ByteStream {
public:
    FilteredStream(std::unique_ptr<ByteStream> stored, std::uint64_t outerSize)
        : m_unpacker(std::move(stored), Unpacker::Packing::Compression), m_outerSize(outerSize),
          m_ended(!m_unpacker.next()) {}

    bool wasCutShort() const override { return m_cutShort; }

private:
    std::size_t readSome(char* to, std::size_t size) override {
        std::size_t got = 0;
        try {
            // A read that fails gives nothing, so small ones lose little at a cut.
            got = m_ended ? 0 : m_unpacker.read(to, std::min<std::size_t>(size, 65536));
        } catch (const Error&) {
            if (!m_unpacker.ranOut()) {
                throw;
            }
            m_cutShort = m_ended = true;
        }
        checkUnpackedSize(m_unpacked += got, m_outerSize);
        return got;
    }

    Unpacker m_unpacker;
    std::uint64_t m_outerSize;
    std::uint64_t m_unpacked = 0;
    bool m_ended;
    bool m_cutShort = false;
};

} // namespace

std::unique_ptr<ByteStream> decompressed(std::unique_ptr<ByteStream> stored, std::uint64_t outerSize) {
    const std::string_view start = stored->peek(10);
    if (start.starts_with(gzipMagic)) {
        return std::make_unique<GzipStream>(std::move(stored), outerSize);
    }
    // zstd, zstd as pzstd writes it, xz, bzip2.
    if (start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("P*M\x18") || start.starts_with("\3757zXZ") ||
        (start.starts_with("BZh") && start.ends_with("1AY&SY"))) {
        return std::make_unique<FilteredStream>(std::move(stored), outerSize);
    }
    return stored;
}

void checkUnpackedSize(std::uint64_t unpackedSize, std::uint64_t outerSize) {
    // Real logs and traces grow 10 to 50 times.
    constexpr std::uint64_t greatestRatio = 500;
    constexpr std::uint64_t alwaysAllowedBytes = std::uint64_t{512} << 20U;
    if (unpackedSize > std::max(alwaysAllowedBytes, greatestRatio * outerSize)) {
        throw Error(
            "it unpacks to over {} and over {} times its size, which is the limit; unpack it yourself to open it",
            formatBytes(alwaysAllowedBytes), greatestRatio);
    }
}

} // namespace ringside
