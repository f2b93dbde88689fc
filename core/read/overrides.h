#pragma once

#include "core/data/dataset.h"

namespace ringside {

/// A fact that the user supplies or corrects: `[GLOB:]NAME=VALUE`.
struct Override {
    /// Empty for every source.
    std::string glob;
    std::string name;
    /// Unknown takes back the earlier ones.
    Value value;

    /// Throws an Error that says what can be set.
    static Override parse(std::string_view text);
    /// From `[GLOB:]KIND`: the kind that tables are read as.
    static Override parseKind(std::string_view text);
    /// From `[GLOB:]COL=HEADER`: the column of a table that holds one of ours.
    static Override parseMapping(std::string_view text);
    /// Of any of the above, as it was stored.
    static Override checked(std::string glob, std::string name, std::string_view value);
    static Override mapping(std::string_view column, std::string header);

    /// The same fact for one file or folder alone, whatever characters its path has.
    Override forPath(const std::string& path) const;
    /// The path that `forPath` was given, if it was absolute; else empty.
    std::string onlyPath() const;
    /// Empty unless this is a mapping.
    std::string_view mappedColumn() const;
    /// Whether the glob matches the path, or any run of its folders and file name.
    bool appliesTo(const std::string& path) const;

    bool operator==(const Override&) const = default;
};

using Overrides = std::vector<Override>;

/// The last value given for `name` that applies to `path`, or unknown.
Value overriddenValue(const Overrides& overrides, const std::string& path, std::string_view name);

/// The settings that a problem's message proposes in full, such as `decimal=comma`.
Overrides remediesOf(const Problem& problem);

/// Sets the overridden columns that the dataset's kind has.
void applyOverrides(const Overrides& overrides, Dataset& dataset);

} // namespace ringside
