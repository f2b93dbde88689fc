#pragma once

#include "core/base/message.h"
#include "core/views/view_spec.h"

namespace ringside {

class SubjectCache;
class TableMemo;

/// What tells one log from another: `job_path` where some are a file for each rank, else `source`.
inline const char* logColumnOf(const Table& calls) {
    return calls.has("job_path") ? "job_path" : "source";
}

/// What a view analyses: all datasets of one kind as one table, and the rows of it that are selected.
struct Subject {
    Kind kind = Kind::Plain;
    /// Which of the datasets' tables this is.
    std::string tableName{tables::rows};
    Table table;
    RowSet rows;
    Datasets datasets;
    /// The first row of each dataset.
    Rows starts;
    /// What the user should know about how the columns were filled.
    Messages notes;
    /// On filters that look mistyped. They are for whoever typed them, so no figure prints them.
    Messages hints;
    /// Where `rows` are those of one slice, the rows of all the slices.
    RowSet unsliced;
    /// The columns that are to keep no rows apart.
    Names merged;
    /// Null unless the view joins two kinds of data.
    std::shared_ptr<const Subject> companion;
    /// Shared by all the subjects that differ only in their rows.
    std::shared_ptr<TableMemo> memo;

    /// Whether a filter on the column applies to it or to its companion.
    bool has(std::string_view column) const { return table.has(column) || (companion && companion->has(column)); }
    /// The shortest name that tells a source from the others.
    std::string nameOf(std::string_view source) const;
    const char* logColumn() const { return logColumnOf(table); }
    /// The selected rows whose status is `ok`; all of them in a kind that has no status.
    RowSet okRows() const;
    /// The selected rows that meet all the conditions on columns that the table has.
    RowSet passing(const std::vector<Filter>& conditions) const { return passingRows(table, rows, conditions); }
    /// The selected rows, less those that are not `preferred` but have the same value in the column as one that is.
    RowSet withoutRivals(const RowSet& preferred, const std::string& column) const;
    const Dataset& datasetOf(Row row) const;
    /// The known numbers in a column of the details of a row, such as its `requests`; none if the file has none.
    std::vector<double> detailsOf(Row row, std::string_view detailTable, std::string_view column) const;
};

/// Passes over datasets of other kinds than `kind`, which may be left open if there is only one.
/// Throws an Error if no dataset is left, or the spec names a column that none has.
Subject makeSubject(const Datasets& datasets, std::optional<Kind> kind, const ViewSpec& spec,
                    SubjectCache* cache = nullptr);

} // namespace ringside
