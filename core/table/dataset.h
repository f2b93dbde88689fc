#pragma once

#include "core/base/problems.h"
#include "core/table/lazy_table.h"
#include "core/table/table.h"

namespace ringside {

enum class Kind : std::uint8_t { Sweep, CommLog, Serving, Training, Links, Plain };

/// "sweep", "comm-log", "serving", "training", "links" or "plain".
std::string_view kindName(Kind kind);
/// For a heading: "Serving runs".
std::string_view kindTitle(Kind kind);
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
    /// False where `content` stands only for the start of a long file, so that its rows must be compared too.
    bool isContentWhole = true;
    /// The same for the files of one archive that are compressed alike; empty for a plain file.
    std::string packing;
    /// Other files that only repeat these rows.
    Names inFiles;
    /// For each row or for none: what other files give the same run. Empty where there is no such key.
    Names rowKeys;
    /// For each row or for none: all that the file says of it. Files of one rank repeat a row only if this agrees too.
    Names rowDigests;
    /// Of the rows with one key, that of the lowest rank is kept. Those of rank 0 are always kept.
    int rank = 0;
};

/// The names of a dataset's tables. docs/formats.md has their columns.
namespace tables {
/// Every dataset has it.
inline constexpr std::string_view rows = "rows";
/// The iterations of a comm log.
inline constexpr std::string_view steps = "steps";
/// The single times behind each point of a sweep.
inline constexpr std::string_view samples = "samples";
/// The requests of each serving run.
inline constexpr std::string_view requests = "requests";
/// The times between the chunks of those requests.
inline constexpr std::string_view gaps = "gaps";
/// What the tool summed up for each stretch of a serving run.
inline constexpr std::string_view slices = "slices";
/// What a serving run's GPUs reported, and what its server did.
inline constexpr std::string_view telemetry = "telemetry";
inline constexpr std::string_view server = "server";
/// The rows of sweeps that say between which hosts or GPUs they ran. It is made when sweeps are joined.
inline constexpr std::string_view links = "links";
/// What ran on the GPUs of a trace, by rank and then by time.
inline constexpr std::string_view events = "events";
} // namespace tables

/// In a table of details, such as `samples`: the row of `rows` that each belongs to. It never falls.
inline constexpr const char* parentRowColumn = "row";

/// The rows of a table of details that belong to one row of `rows`.
Rows detailsOf(const Table& details, Row parent);

/// The format of what our own sweeps write.
inline constexpr std::string_view ownRunFormat = "Ringside run";

/// What one file holds, in canonical columns and units. Shared and immutable once it is opened.
struct Dataset {
    /// It is a table in no known format.
    bool isPlain() const { return kind == Kind::Plain; }
    Names tableNames() const;
    bool hasTable(std::string_view tableName) const;
    /// It has no columns if there is none of that name. Asking for one may read a file.
    const Table& tableNamed(std::string_view tableName) const;
    void setTable(std::string_view tableName, LazyTable other);

    Kind kind = Kind::Sweep;
    std::string path;
    std::string format;
    /// For a file that each rank of a job writes, the folder that they share.
    std::string jobFolder;
    /// The one named `rows`. A `warning` column, if there is one, is repeated on every figure of its rows.
    Table table;
    std::vector<std::pair<std::string, LazyTable>> otherTables;
    /// Provenance, such as hardware and versions.
    std::vector<std::pair<std::string, std::string>> facts;
    Problems problems;
    Repeats repeats;

    /// What the user calls its source, if anything.
    std::string name;
    /// The others of its kind are compared with it.
    bool isBaseline = false;
};

using Datasets = std::vector<std::shared_ptr<const Dataset>>;

} // namespace ringside
