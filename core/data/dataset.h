#pragma once

#include "core/data/problems.h"
#include "core/data/table.h"

namespace ringside {

enum class Kind : std::uint8_t { Sweep, CommLog, Serving, Training, Plain };

/// "sweep", "comm-log", "serving", "training" or "plain".
std::string_view kindName(Kind kind);
/// Throws an Error that lists the kinds.
Kind kindNamed(std::string_view name);
/// The columns that every table of the kind starts with.
const Names& canonicalColumns(Kind kind);
/// Puts the canonical columns first, unknown where they are missing, and computes those that follow from others.
Table canonicalTable(Kind kind, Table table);
/// Sets `algbw_gbs` and `busbw_gbs` from the collective, ranks, bytes and time.
void deriveBandwidths(Table& sweep);

/// How to tell that a file, or a row of it, only repeats another.
struct Repeats {
    /// The same for every path to the file.
    std::string identity;
    /// The same for a copy of the file.
    std::string content;
    /// The same for the files of one archive that are compressed alike; empty for a plain file.
    std::string packing;
    /// Other files that only repeat these rows.
    Names inFiles;
    /// For each row or for none: what other files give the same run. Empty where there is no telling.
    Names rowKeys;
    /// Of the rows with one key, that of the lowest rank is kept. Those of rank 0 are always kept.
    int rank = 0;
};

/// The single measurements behind a row's cell in a column, such as a run's requests; none if the file has none.
/// Any thread may call it, and it may read a file.
using Samples = std::function<std::vector<double>(Row row, std::string_view column)>;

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
    Repeats repeats;
    /// Null if the format has none.
    Samples samples;
    /// What the user calls its source, if anything.
    std::string name;
    /// The others of its kind are compared with it.
    bool isBaseline = false;
};

using Datasets = std::vector<std::shared_ptr<const Dataset>>;

} // namespace ringside
