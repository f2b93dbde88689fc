#pragma once

#include "core/data/problems.h"
#include "core/data/table.h"

namespace ringside {

enum class Kind : std::uint8_t { Sweep, CommLog, Serving, Training };

/// "sweep", "comm-log", "serving" or "training".
std::string_view kindName(Kind kind);
/// Throws an Error that lists the kinds.
Kind kindNamed(std::string_view name);
/// The columns that every table of the kind starts with.
const Names& canonicalColumns(Kind kind);
/// Puts the canonical columns first, unknown where they are missing, and computes those that follow from others.
Table canonicalTable(Kind kind, const Table& table);
/// Sets `algbw_gbs` and `busbw_gbs` from the collective, ranks, bytes and time.
void deriveBandwidths(Table& sweep);

/// What one file holds, in canonical columns and units. Shared and immutable once it is opened.
struct Dataset {
    Kind kind = Kind::Sweep;
    std::string path;
    std::string format;
    /// A `warning` column, if there is one, is repeated on every figure of its rows.
    Table table;
    /// Of a comm log: `iteration` and `time_us`.
    Table iterations;
    /// Provenance, such as hardware and versions.
    std::vector<std::pair<std::string, std::string>> facts;
    Problems problems;
    /// Other files that only repeat these rows.
    Names repeatedIn;
};

using Datasets = std::vector<std::shared_ptr<const Dataset>>;

} // namespace ringside
