#pragma once

#include "core/io/storage/byte_stream.h"

#include <exception>
#include <optional>
#include <vector>

struct archive;

namespace ringside {

/// libarchive, reading one stream from front to back. It never writes a file or starts a program.
class Unpacker {
public:
    enum class Packing : std::uint8_t { Compression, TarOrZip };

    struct Member {
        std::string name;
        /// The earlier member, where this is a hard link to it.
        std::string linkedTo;
        std::uint64_t size = 0;
        bool isFile = false;
    };

    Unpacker(std::unique_ptr<ByteStream> packed, Packing packing);
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;
    ~Unpacker();

    /// Moves to the next member; nothing at the end.
    std::optional<Member> next();
    std::size_t membersSeen() const { return m_membersSeen; }
    /// Of the current member; 0 at its end.
    std::size_t read(char* to, std::size_t size);

    ByteStream& packed() { return *m_packed; }
    /// Whether the stream under it has no more bytes, which is what a failure means when a file is cut short.
    bool ranOut() const { return m_ranOut; }

private:
    friend struct UnpackerCallbacks;

    [[noreturn]] void fail() const;

    std::unique_ptr<ByteStream> m_packed;
    std::vector<char> m_buffer;
    /// What a callback caught, since no exception may cross the library's C frames.
    std::exception_ptr m_failure;
    std::size_t m_membersSeen = 0;
    bool m_ranOut = false;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

} // namespace ringside
