#include "core/table/representatives.h"

#include <set>

namespace ringside {
namespace {

struct Members {
    Row first = UINT32_MAX;
    std::uint32_t count = 0;

    void operator+=(const Members& more) {
        first = std::min(first, more.first);
        count += more.count;
    }
};

} // namespace

Representatives::Representatives(const Table& table, const Names& columns) {
    std::set<Row> ends{static_cast<Row>(table.rowCount())};
    for (const std::string& column : columns) {
        const std::optional<Rows> steps = table[column].stepRows();
        if (!steps) {
            m_alike.emplace(table, columns);
            return;
        }
        ends.insert(steps->begin(), steps->end());
    }
    m_ends.assign(ends.begin(), ends.end());
}

Representatives::Chosen Representatives::among(const RowSet& rows) const {
    std::vector<Members> groups;
    if (m_alike) {
        groups = m_alike->tally<Members>(rows, [](Members& members, Row row) { members += {row, 1}; });
        std::ranges::sort(groups, {}, &Members::first);
    }
    Row begin = 0;
    for (const Row end : m_ends) {
        groups.push_back(
            {rows.firstWithin(begin, end).value_or(0), static_cast<std::uint32_t>(rows.countWithin(begin, end))});
        begin = end;
    }
    Chosen chosen;
    for (const auto& [first, count] : groups) {
        if (count > 0) {
            chosen.rows.push_back(first);
            chosen.counts.push_back(count);
        }
    }
    return chosen;
}

std::size_t Representatives::Chosen::countBehind(RowSpan some) const {
    std::size_t count = 0;
    for (const Row row : some) {
        count += counts[std::ranges::lower_bound(rows, row) - rows.begin()];
    }
    return count;
}

} // namespace ringside
