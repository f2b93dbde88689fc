#pragma once

#include "core/table/table.h"

#include <QAbstractTableModel>

namespace ringside {

/// A Table for an item view. It copies no cells, and sorts unknowns last either way.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// There is a heading for each column.
    void setRows(Table table, Rows rows, Names headings);
    const Table& table() const { return m_table; }
    const Rows& order() const { return m_order; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    const Column& columnAt(int column) const { return m_table[m_table.names().at(column)]; }

    Table m_table;
    Names m_headings;
    Rows m_rows;
    Rows m_order;
};

} // namespace ringside
