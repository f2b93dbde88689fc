#pragma once

#include "core/io/storage/byte_stream.h"

namespace ringside {

/// Undoes gzip, zstd, xz or bzip2, which are told by their first bytes. Any other stream is returned as it is.
std::unique_ptr<ByteStream> decompressed(std::unique_ptr<ByteStream> stored, std::uint64_t outerSize);

/// Throws an Error if a file of `outerSize` bytes may not unpack to so many.
void checkUnpackedSize(std::uint64_t unpackedSize, std::uint64_t outerSize);

} // namespace ringside
