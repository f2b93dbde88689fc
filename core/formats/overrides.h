#pragma once

#include "core/io/override.h"
#include "core/table/dataset.h"

namespace ringside {

/// From `[GLOB:]NAME=VALUE`. Throws an Error that says what can be set.
Override parseOverride(std::string_view text);
/// From `[GLOB:]KIND`: the kind that tables are read as.
Override parseKindOverride(std::string_view text);
/// From `[GLOB:]COL=HEADER`: the column of a table that holds one of ours.
Override parseMappingOverride(std::string_view text);
/// Checks an override of any of those three forms, as a workspace stored it.
Override storedOverride(std::string glob, std::string name, std::string_view value);

/// Sets the overridden columns that the dataset's kind has.
void applyOverrides(const Overrides& overrides, Dataset& dataset);

} // namespace ringside
