#pragma once

#include "core/base/strings.h"
#include "core/table/column.h"
#include "core/table/column_builder.h"
#include "core/table/field.h"

#include <stdexcept>

namespace ringside {

/// Named columns of one length. Copies share their cells.
class Table {
public:
    Table() = default;
    explicit Table(std::size_t rowCount) : m_rowCount(rowCount) {}
    /// One under the other; a column that a table lacks is unknown in its rows.
    static Table concat(std::span<const Table> tables);
    static Table concat(std::span<const Table* const> tables);

    std::size_t rowCount() const { return m_rowCount; }
    Rows allRows() const;
    RowSet everyRow() const { return RowSet::upTo(m_rowCount); }
    const Names& names() const { return m_sharedNames ? *m_sharedNames : m_names; }
    bool has(std::string_view name) const;
    /// Throws an Error that lists the columns when there is no such one.
    const Column& operator[](std::string_view name) const;

    /// What the column is. Throws as `operator[]` does.
    Field field(std::string_view name) const { return fieldOf(name, (*this)[name]); }

    /// Replaces the column, or adds it at the end.
    void set(std::string_view name, Column column);
    void fill(std::string_view name, Value value);
    void setAll(const Table& columns);

    /// Moves these columns to the front, unknown where they are missing. Tables that end up with the same names one
    /// after the other share them, since thousands of runs may each be a table.
    void startWith(const Names& first);

    Table select(const Names& names) const;
    Table take(RowSpan rows) const;

private:
    /// The number of columns if there is none of that name.
    std::size_t placeOf(std::string_view name) const;

    std::size_t m_rowCount = 0;
    /// Only where there are no shared ones.
    Names m_names;
    std::shared_ptr<const Names> m_sharedNames;
    std::vector<Column> m_columns;
};

class TableBuilder {
public:
    explicit TableBuilder(Names names) : m_names(std::move(names)), m_columns(m_names.size()) {}

    /// Takes a cell for every column, in order.
    template <typename... Cells>
    void addRow(const Cells&... cells) {
        if (sizeof...(cells) > m_columns.size()) {
            throw std::logic_error("a row has more cells than its table has columns");
        }
        ColumnBuilder* column = m_columns.data();
        (column++->add(cells), ...);
        ++m_rowCount;
    }

    void addCells(std::span<const Value> cells);

    std::size_t rowCount() const { return m_rowCount; }
    Table finish();

private:
    Names m_names;
    std::vector<ColumnBuilder> m_columns;
    std::size_t m_rowCount = 0;
};

/// The column whose cell in each row is `cell(row)`.
template <typename Function>
Column computeColumn(std::size_t rowCount, Function cell) {
    ColumnBuilder column;
    for (Row row = 0; row < rowCount; ++row) {
        column.add(cell(row));
    }
    return column.finish();
}

} // namespace ringside
