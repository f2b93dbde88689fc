#include "core/table/partition.h"

#include "core/table/groups.h"

namespace ringside {

Partition::Partition(const Table& table, const Names& columns) : m_rowCount(table.rowCount()) {
    if (std::ranges::all_of(columns, [&table](const std::string& name) { return table[name].isConstant(); })) {
        m_firstRows.assign(m_rowCount > 0 ? 1 : 0, 0);
        return;
    }
    const Groups groups(table, columns);
    m_firstRows = groups.firstRows();
    m_groupOfRow.resize(m_rowCount);
    for (std::uint32_t group = 0; group < groups.size(); ++group) {
        for (const Row row : groups[group]) {
            m_groupOfRow[row] = group;
        }
    }
}

Partition::Block Partition::read(const Column& column, std::size_t first) const {
    Block block;
    column.readNumbers(first, std::span(block).first(std::min(blockRows, m_rowCount - first)));
    return block;
}

} // namespace ringside
