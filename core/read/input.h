#pragma once

#include "core/read/overrides.h"

#include <optional>
#include <stop_token>

namespace ringside {

/// A file offered to the readers.
struct Input {
    /// Reads the head. Throws an Error if the file cannot be read.
    Input(std::string file, Overrides facts, std::stop_token stopToken);

    std::string path;
    /// The start of the file as UTF-8, to recognise it by.
    std::string head;
    bool binary = false;
    Overrides overrides;
    std::stop_token stop;

    std::string fileName() const;
    std::string sibling(std::string_view name) const;
    Value setting(std::string_view name) const { return overriddenValue(overrides, path, name); }

    bool startsLikeJsonObject() const;
};

/// Returns nothing if the file is not in its format, and throws an Error if it is but cannot be used.
/// The caller names the file in that Error, and completes the dataset's path, `source` and derived columns.
using Reader = std::optional<Dataset> (*)(const Input&);

} // namespace ringside
