#pragma once

#include "core/io/storage/file.h"

namespace ringside {

/// A file to offer to the readers, or a path that could not be listed.
struct Listed {
    File file;
    /// The user named this very file, so is told if it is not recognised.
    bool named = false;
    std::string failure;
};

/// The files of a file, folder, archive, path into an archive, or glob, in natural order. Links are followed, but each
/// folder is entered once; hidden entries, pipes and devices in a folder are passed over.
std::vector<Listed> listPath(const std::string& path, const std::stop_token& stop);

/// The file itself, or the members if it is an archive.
std::vector<Listed> listFile(const File& file, const std::stop_token& stop);

} // namespace ringside
