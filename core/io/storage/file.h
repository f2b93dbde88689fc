#pragma once

#include "core/base/strings.h"
#include "core/io/storage/byte_stream.h"

#include <optional>

namespace ringside {

class Storage;

/// A file on disk, in an archive or in memory. Any thread may read it, any number of times.
struct File {
    /// As it is shown. A member of an archive has the archive's path as its folder.
    std::string path;
    std::shared_ptr<const Storage> storage;
    /// As it is stored.
    std::uint64_t size = 0;
    /// The size of the outermost file that holds it, which bounds what it may unpack to.
    std::uint64_t outerSize = 0;
    /// Its turn, from 1, where its archive can only be read from front to back.
    std::size_t turn = 0;

    /// Its bytes, decompressed.
    std::unique_ptr<ByteStream> open() const;
    /// The path of its archive, if any, and then the suffix of its compression, if any.
    std::string packing() const;
    /// The file at a path relative to this one's folder, or a compressed copy of it.
    std::optional<File> neighbour(const std::string& relative) const;
};

/// Where some files are kept.
class Storage : public std::enable_shared_from_this<Storage> {
public:
    virtual ~Storage() = default;

    virtual std::unique_ptr<ByteStream> open(const std::string& path) const = 0;
    virtual std::optional<File> find(const std::string& /*path*/) const { return std::nullopt; }
    /// The names of the files and folders in a folder.
    virtual Names namesIn(const std::string& /*folder*/) const { return {}; }
    /// The same for every path to one file.
    virtual std::string identityOf(const std::string& path) const;
    /// Empty unless it is an archive.
    virtual std::string archivePath() const { return {}; }
};

class Disk : public Storage {
public:
    std::unique_ptr<ByteStream> open(const std::string& path) const override;
    std::optional<File> find(const std::string& path) const override;
    Names namesIn(const std::string& folder) const override;
};

/// The same for every path to one file.
std::string identityOnDisk(const std::string& path);

File fileOnDisk(std::string path);
File fileInMemory(std::string name, std::string bytes);

/// "job.log.gz" gives "job.log".
std::string_view withoutCompressionSuffix(std::string_view path);

} // namespace ringside
