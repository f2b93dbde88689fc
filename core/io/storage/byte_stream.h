#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

namespace ringside {

/// A file's bytes in order, wherever they are kept. Reading throws an Error that gives the cause.
class ByteStream {
public:
    ByteStream() = default;
    ByteStream(const ByteStream&) = delete;
    ByteStream& operator=(const ByteStream&) = delete;
    virtual ~ByteStream() = default;

    /// Gives fewer than `size` bytes only at the end.
    std::size_t read(char* to, std::size_t size);
    /// The next bytes, which are still to be read.
    std::string_view peek(std::size_t size);
    void skip(std::size_t size) { m_peeked.erase(0, peek(size).size()); }

    virtual bool canSeek() const { return false; }
    /// As lseek does.
    std::int64_t seek(std::int64_t offset, int whence);

    /// After the last byte: whether the data broke off before its own end marker.
    virtual bool wasCutShort() const { return false; }

private:
    /// 0 only at the end.
    virtual std::size_t readSome(char* to, std::size_t size) = 0;
    virtual std::int64_t moveTo(std::int64_t /*offset*/, int /*whence*/) { return -1; }

    std::string m_peeked;
    bool m_ended = false;
};

std::unique_ptr<ByteStream> streamOfDiskFile(const std::string& path);
std::unique_ptr<ByteStream> streamOfMemory(std::shared_ptr<const std::string> bytes);

/// What can be read only once, such as a pipe or a download, is held in memory up to this size.
inline constexpr std::size_t largestHeldBytes = std::size_t{4} << 30U;

/// All that comes through a pipe; "-" is standard input.
std::string drainPipe(const std::string& path, const std::stop_token& stop);

} // namespace ringside
