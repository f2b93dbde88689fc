#include "core/data/table.h"

#include "core/data/error.h"
#include "core/data/parallel.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ringside {
namespace {

/// Large parts are shared. Small ones are copied, since a chunk for each of thousands of runs would slow every read.
class JoinedColumn {
public:
    void append(const Column& part) {
        constexpr std::size_t fewestShared = 32;
        if (part.size() >= fewestShared) {
            flush();
            m_whole.append(part);
            return;
        }
        for (std::size_t row = 0; row < part.size(); ++row) {
            const std::string_view text = part.text(row);
            text.empty() ? m_small.add(part.number(row)) : m_small.add(text);
            m_hasSmall = true;
        }
    }

    Column finish() {
        flush();
        return std::move(m_whole);
    }

private:
    void flush() {
        if (std::exchange(m_hasSmall, false)) {
            m_whole.append(m_small.finish());
        }
    }

    Column m_whole;
    ColumnBuilder m_small;
    bool m_hasSmall = false;
};

} // namespace

Table Table::concat(std::span<const Table> tables) {
    Table joined;
    const Names* previous = nullptr;
    for (const Table& table : tables) {
        joined.m_rowCount += table.rowCount();
        if (!previous || *previous != table.names()) {
            joined.m_names = unionOf(std::move(joined.m_names), table.names());
        }
        previous = &table.names();
    }
    if (joined.m_rowCount >= std::numeric_limits<Row>::max()) {
        throw Error("more than {} rows", std::numeric_limits<Row>::max() - 1);
    }
    std::vector<JoinedColumn> columns(joined.m_names.size());
    for (const Table& table : tables) {
        for (std::size_t at = 0; at < columns.size(); ++at) {
            const std::string& name = joined.m_names[at];
            if (at < table.m_names.size() && table.m_names[at] == name) {
                columns[at].append(table.m_columns[at]);
            } else {
                columns[at].append(table.has(name) ? table[name] : Column::constant({}, table.rowCount()));
            }
        }
    }
    std::ranges::transform(columns, std::back_inserter(joined.m_columns), &JoinedColumn::finish);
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
    if (m_names.empty()) {
        constexpr std::size_t usualColumns = 16;
        m_names.reserve(usualColumns);
        m_columns.reserve(usualColumns);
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
    taken.m_names = m_names;
    taken.m_columns.resize(m_columns.size());
    forEachInParallel(
        m_columns.size(), [&](std::size_t column) { taken.m_columns[column] = m_columns[column].take(rows); },
        threadsFor(rows.size() * m_columns.size()));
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
