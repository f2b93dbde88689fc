#include "ui/explore/panels/table_model.h"

#include <algorithm>
#include <numeric>

namespace ringside {

void TableModel::setRows(Table table, Rows rows, Names headings) {
    beginResetModel();
    m_headings = std::move(headings);
    m_table = std::move(table);
    m_order = m_rows = std::move(rows);
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min<std::size_t>(m_order.size(), INT_MAX));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.names().size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::TextAlignmentRole)) {
        return {};
    }
    const Value value = columnAt(index.column()).at(m_order[index.row()]);
    if (role == Qt::DisplayRole) {
        // Whole numbers can be identifiers. A saved table has every digit.
        const bool fraction = value.isNumber() && value.number() != std::floor(value.number());
        return fraction ? QString::number(value.number(), 'g', 7) : QString::fromStdString(value.toString());
    }
    return ((value.isNumber() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole) {
        return {};
    }
    return orientation == Qt::Horizontal ? QString::fromStdString(m_headings.at(section))
                                         : QString::number(m_order.at(section) + 1);
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_order = m_rows;
    if (column >= 0 && column < columnCount({})) {
        const Column::Ranking ranking = columnAt(column).rank(m_rows);
        std::iota(m_order.begin(), m_order.end(), Row{0});
        std::ranges::stable_sort(m_order, {}, [&](Row at) {
            const std::int64_t place = ranking.places[at];
            return std::pair(!ranking.values[place].known(), order == Qt::AscendingOrder ? place : -place);
        });
        std::ranges::transform(m_order, m_order.begin(), [this](Row at) { return m_rows[at]; });
    }
    endResetModel();
}

} // namespace ringside
