#pragma once

#include "core/table/table.h"

namespace ringside {

/// A run's path less what changes within a series: the load, the number of a repeat, and the tool's standard names.
std::string seriesPath(const Table& serving, Row row);
/// Its recorded `settings`, likewise.
std::string seriesSettings(const Table& serving, Row row);

/// For each of several different paths, the words that tell it from the others.
Names namesOfPaths(const Names& paths);
/// Drops the words that all names have, unless that would leave one empty or two alike.
Names withoutCommonWords(const Names& names, std::string_view separators);

} // namespace ringside
