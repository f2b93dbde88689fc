#pragma once

#include "core/io/override.h"
#include "core/io/storage/file.h"
#include "core/table/dataset.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace ringside {

class SharedJson;

/// A file offered to the readers.
struct Input {
    /// Reads the head. Throws an Error if the file cannot be read.
    Input(File stored, Overrides facts, std::stop_token stopToken, bool namedByUser = false);

    File file;
    /// The start of the file as UTF-8, to recognise it by.
    std::string head;
    bool headIsWhole = false;
    bool binary = false;
    /// The user asked for this very file, and not for a folder that holds it.
    bool named = false;
    /// Set once reading has come to a compressed file's end too early.
    mutable bool cutShort = false;
    Overrides overrides;
    std::stop_token stop;
    /// Of all the files that are opened together, if there are others.
    SharedJson* sharedJson = nullptr;
    /// If set, it is told the size of each block that a reader takes, on any thread but one at a time.
    std::function<void(std::size_t)> onBlock;

    /// Without the suffix of a compression.
    std::string fileName() const;
    std::string sibling(std::string_view name) const;
    /// The file at a path relative to this one's folder, if there is one.
    std::optional<Input> neighbour(const std::string& relative) const;
    Value setting(std::string_view name) const { return overriddenValue(overrides, file.path, name); }

    bool startsLikeJsonObject() const;
    /// An object, or a list of them.
    bool startsLikeJson() const;
    /// Whether the head has each of the names in quotes.
    bool hasJsonKeys(Spellings keys) const;
    /// The same for JSON lines, whose first few may be torn or something else.
    bool hasJsonLines(Spellings keys) const;
};

/// Returns nothing if the file is not in its format, and throws an Error if it is but cannot be used.
/// The caller names the file in that Error, and completes the dataset's path, `source` and derived columns.
using Reader = std::optional<Dataset> (*)(const Input&);

} // namespace ringside
