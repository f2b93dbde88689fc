#pragma once

#include "core/data/dataset.h"

namespace ringside {

/// A fact that the user supplies or corrects: `[GLOB:]NAME=VALUE`.
struct Override {
    /// Empty for every source.
    std::string glob;
    std::string name;
    Value value;

    /// Throws an Error that says what can be set.
    static Override parse(std::string_view text);
    /// Whether the glob matches the path, or any run of its folders and file name.
    bool appliesTo(const std::string& path) const;
};

using Overrides = std::vector<Override>;

/// The last value given for `name` that applies to `path`, or unknown.
Value overriddenValue(const Overrides& overrides, const std::string& path, std::string_view name);

/// Sets the overridden columns that the dataset's kind has.
void applyOverrides(const Overrides& overrides, Dataset& dataset);

} // namespace ringside
