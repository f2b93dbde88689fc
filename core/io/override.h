#pragma once

#include "core/base/strings.h"
#include "core/base/value.h"

namespace ringside {

/// A fact that the user supplies or corrects: `[GLOB:]NAME=VALUE`.
struct Override {
    /// Empty for every source.
    std::string glob;
    std::string name;
    /// Unknown takes back the earlier ones.
    Value value;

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

} // namespace ringside
