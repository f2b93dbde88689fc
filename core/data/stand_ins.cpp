#include "core/data/stand_ins.h"

#include <algorithm>
#include <set>

namespace ringside {

StandIns::StandIns(const Table& table, const RowSet& rows, const Names& columns) : m_rows(rows) {
    std::set<std::size_t> ends{table.rowCount()};
    for (const std::string& column : columns) {
        const std::optional<Rows> steps = table[column].stepRows();
        if (!steps) {
            return;
        }
        ends.insert(steps->begin(), steps->end());
    }
    Rows firsts;
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
        if (const std::optional<Row> first = rows.firstWithin(begin, end)) {
            firsts.push_back(*first);
            m_counts.push_back(rows.countWithin(begin, end));
        }
        begin = end;
    }
    m_rows = firsts;
}

std::size_t StandIns::countBehind(RowSpan some) const {
    if (m_counts.empty()) {
        return some.size();
    }
    std::size_t count = 0;
    for (const Row row : some) {
        count += m_counts[std::ranges::lower_bound(m_rows, row) - m_rows.begin()];
    }
    return count;
}

} // namespace ringside
