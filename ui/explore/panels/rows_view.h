#pragma once

#include "core/table/table.h"

#include <QTableView>

namespace ringside {

class TableModel;

/// Some rows of a table, which a click on a heading sorts.
class RowsView : public QTableView {
public:
    RowsView();

    /// Stays sorted by the same column, if it is still there.
    void setRows(Table table, Rows rows, Names headings);
    const Table& table() const;
    /// The rows as they are sorted.
    const Rows& order() const;

private:
    TableModel* m_model;
};

} // namespace ringside
