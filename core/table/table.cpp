#include "core/table/table.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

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
            if (const std::string_view text = part.text(row); !text.empty()) {
                builder().add(text);
            } else if (std::abs(part.number(row)) >= Value::leastLongInteger) {
                builder().add(part.at(row));
            } else {
                m_builder ? m_builder->add(part.number(row)) : m_numbers.push_back(part.number(row));
            }
        }
    }

    Column finish() {
        flush();
        return std::move(m_whole);
    }

private:
    ColumnBuilder& builder() {
        if (!m_builder) {
            m_builder = std::make_unique<ColumnBuilder>();
            for (const double number : std::exchange(m_numbers, {})) {
                m_builder->add(number);
            }
        }
        return *m_builder;
    }

    void flush() {
        if (m_builder) {
            m_whole.append(std::exchange(m_builder, nullptr)->finish());
        } else if (!m_numbers.empty()) {
            m_whole.append(Column::ofNumbers(std::exchange(m_numbers, {})));
        }
    }

    Column m_whole;
    std::vector<double> m_numbers;
    /// Takes over from the numbers at the first text or long integer.
    std::unique_ptr<ColumnBuilder> m_builder;
};

} // namespace

Table Table::concat(std::span<const Table> tables) {
    std::vector<const Table*> addresses(tables.size());
    std::ranges::transform(tables, addresses.begin(), [](const Table& table) { return &table; });
    return concat(addresses);
}

Table Table::concat(std::span<const Table* const> tables) {
    const auto hasNewNames = [tables](std::size_t at) {
        const Names& names = tables[at]->names();
        return at == 0 || (&names != &tables[at - 1]->names() && names != tables[at - 1]->names());
    };
    Table joined;
    for (std::size_t at = 0; at < tables.size(); ++at) {
        joined.m_rowCount += tables[at]->rowCount();
        if (hasNewNames(at)) {
            joined.m_names = unionOf(std::move(joined.m_names), tables[at]->names());
        }
    }
    if (joined.m_rowCount >= std::numeric_limits<Row>::max()) {
        throw Error("more than {} rows", std::numeric_limits<Row>::max() - 1);
    }
    std::vector<JoinedColumn> columns(joined.m_names.size());
    std::vector<std::size_t> places(columns.size());
    for (std::size_t at = 0; at < tables.size(); ++at) {
        const Table& table = *tables[at];
        if (hasNewNames(at)) {
            std::ranges::transform(joined.m_names, places.begin(),
                                   [&table](const std::string& name) { return table.placeOf(name); });
        }
        const Column missing = Column::constant({}, table.rowCount());
        for (std::size_t column = 0; column < columns.size(); ++column) {
            columns[column].append(places[column] < table.m_columns.size() ? table.m_columns[places[column]] : missing);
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

std::size_t Table::placeOf(std::string_view name) const {
    // Statistics differ only at their end, and looking there first spares most of the comparisons.
    const auto isNamed = [name](const std::string& own) {
        return own.size() == name.size() && (name.empty() || own.back() == name.back()) && isSameText(own, name);
    };
    return std::ranges::find_if(names(), isNamed) - names().begin();
}

bool Table::has(std::string_view name) const {
    return placeOf(name) < m_columns.size();
}

const Column& Table::operator[](std::string_view name) const {
    const std::size_t place = placeOf(name);
    if (place == m_columns.size()) {
        throw Error("there is no column '{}'; the columns are: {}", name, join(names(), ", "));
    }
    return m_columns[place];
}

void Table::set(std::string_view name, Column column) {
    if (column.size() != m_rowCount) {
        throw std::logic_error(fmt::format("column '{}' has {} rows, not {}", name, column.size(), m_rowCount));
    }
    if (const std::size_t place = placeOf(name); place < m_columns.size()) {
        m_columns[place] = std::move(column);
        return;
    }
    std::string own(name);
    if (m_sharedNames) {
        m_names = *std::exchange(m_sharedNames, nullptr);
    } else if (m_names.empty()) {
        // A table of one row is mostly a run with all its statistics.
        const std::size_t usualColumns = m_rowCount == 1 ? 96 : 16;
        m_names.reserve(usualColumns);
        m_columns.reserve(usualColumns);
    }
    m_names.push_back(std::move(own));
    m_columns.push_back(std::move(column));
}

void Table::startWith(const Names& first) {
    struct Reordering {
        Names first;
        Names before;
        std::shared_ptr<const Names> after;
        std::vector<std::size_t> places;
    };
    static thread_local Reordering latest;
    if (!latest.after || !std::ranges::equal(latest.before, names(), isSameText) ||
        !std::ranges::equal(latest.first, first, isSameText)) {
        latest = {first, names(), std::make_shared<const Names>(unionOf(first, names()))};
        std::ranges::transform(*latest.after, std::back_inserter(latest.places),
                               [this](const std::string& name) { return placeOf(name); });
    }
    std::vector<Column> columns;
    columns.reserve(latest.places.size());
    for (const std::size_t place : latest.places) {
        columns.push_back(place < m_columns.size() ? std::move(m_columns[place]) : Column::constant({}, m_rowCount));
    }
    m_columns = std::move(columns);
    m_names = Names();
    m_sharedNames = latest.after;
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
    taken.m_names = names();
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
