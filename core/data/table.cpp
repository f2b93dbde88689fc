#include "core/data/table.h"

#include "core/data/error.h"

#include <algorithm>
#include <numeric>

namespace ringside {

Table Table::concat(std::span<const Table> tables) {
    Table joined;
    for (const Table& table : tables) {
        joined.m_rowCount += table.rowCount();
        for (const std::string& name : table.names()) {
            addOnce(joined.m_names, name);
        }
    }
    if (joined.m_rowCount >= std::numeric_limits<Row>::max()) {
        throw Error("more than {} rows", std::numeric_limits<Row>::max() - 1);
    }
    for (const std::string& name : joined.m_names) {
        Column& column = joined.m_columns.emplace_back();
        for (const Table& table : tables) {
            column.append(table.has(name) ? table[name] : Column::constant({}, table.rowCount()));
        }
    }
    return joined;
}

Rows Table::allRows() const {
    Rows rows(m_rowCount);
    std::iota(rows.begin(), rows.end(), Row{0});
    return rows;
}

bool Table::has(std::string_view name) const {
    return isOneOf(name, m_names);
}

const Column& Table::operator[](std::string_view name) const {
    const auto found = std::ranges::find(m_names, name);
    if (found == m_names.end()) {
        throw Error("there is no column '{}'; the columns are: {}", name, join(m_names, ", "));
    }
    return m_columns[found - m_names.begin()];
}

void Table::set(std::string_view name, Column column) {
    if (column.size() != m_rowCount) {
        throw std::logic_error(fmt::format("column '{}' has {} rows, not {}", name, column.size(), m_rowCount));
    }
    if (const auto found = std::ranges::find(m_names, name); found != m_names.end()) {
        m_columns[found - m_names.begin()] = std::move(column);
        return;
    }
    m_names.emplace_back(name);
    m_columns.push_back(std::move(column));
}

void Table::fill(std::string_view name, Value value) {
    set(name, Column::constant(std::move(value), m_rowCount));
}

void Table::setAll(const Table& columns) {
    for (const std::string& name : columns.names()) {
        set(name, columns[name]);
    }
}

Table Table::select(const Names& names) const {
    Table selected(m_rowCount);
    for (const std::string& name : names) {
        selected.set(name, (*this)[name]);
    }
    return selected;
}

Table Table::take(RowSpan rows) const {
    if (rows.size() == m_rowCount && std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end()) {
        return *this;
    }
    Table taken(rows.size());
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        taken.set(m_names[column], m_columns[column].take(rows));
    }
    return taken;
}

void TableBuilder::addCells(std::span<const Value> cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        m_columns.at(column).add(cells[column]);
    }
    ++m_rowCount;
}

Table TableBuilder::finish() {
    Table table(m_rowCount);
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        table.set(m_names[column], m_columns[column].finish());
    }
    return table;
}

} // namespace ringside
