#pragma once

#include "core/io/storage/file.h"

namespace ringside {

inline constexpr std::size_t mostFilesInSource = 1'000'000;

/// Whether the file is a tar or zip archive, compressed or not.
bool isArchive(const File& file);

struct ArchiveContents {
    /// Hidden files, symbolic links and devices are left out.
    std::vector<File> members;
    /// Why there may be more, where the archive is cut short or damaged.
    std::string failure;
};

/// Nothing is written to disk: small members are kept in memory, and the others are unpacked each time they are read.
/// `unpackedSize` adds up what the archives within one outer file hold. Throws an Error past a limit.
ArchiveContents listArchive(const File& archive, std::uint64_t& unpackedSize, const std::stop_token& stop);

} // namespace ringside
