#include "ui/workbench/table_model.h"

#include <algorithm>

namespace ringside {

TableModel::TableModel(Table table, QObject* parent)
    : QAbstractTableModel(parent), m_table(std::move(table)), m_order(m_table.allRows()) {}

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
        return QString::fromStdString(value.toString());
    }
    return ((value.isNumber() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole) {
        return {};
    }
    return orientation == Qt::Horizontal ? QString::fromStdString(m_table.names().at(section))
                                         : QString::number(m_order.at(section) + 1);
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_order = m_table.allRows();
    if (column >= 0) {
        const Column::Ranking ranking = columnAt(column).rank(m_order);
        std::ranges::stable_sort(m_order, {}, [&](Row row) {
            const std::int64_t place = ranking.places[row];
            return std::pair(!ranking.values[place].known(), order == Qt::AscendingOrder ? place : -place);
        });
    }
    endResetModel();
}

} // namespace ringside
