#include "ui/explore/panels/rows_view.h"

#include "ui/explore/panels/table_model.h"

#include <QHeaderView>

namespace ringside {

RowsView::RowsView() : m_model(new TableModel(this)) {
    setAccessibleName("Rows");
    setModel(m_model);
    setFrameShape(NoFrame);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setResizeContentsPrecision(20);
    horizontalHeader()->setMaximumSectionSize(360);
    horizontalHeader()->setHighlightSections(false);
    setSortingEnabled(true);
    // For the keyboard.
    connect(this, &QTableView::activated, this, [this](const QModelIndex& cell) {
        const bool rising = horizontalHeader()->sortIndicatorSection() == cell.column() &&
                            horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
        const int column = cell.column();
        sortByColumn(column, rising ? Qt::DescendingOrder : Qt::AscendingOrder);
        setCurrentIndex(m_model->index(0, column));
    });
}

void RowsView::setRows(Table table, Rows rows, Names headings) {
    const int sorted = horizontalHeader()->sortIndicatorSection();
    const Names& before = m_model->table().names();
    const auto kept = sorted >= 0 && sorted < std::ssize(before) ? std::ranges::find(table.names(), before[sorted])
                                                                 : table.names().end();
    const int column = kept == table.names().end() ? -1 : static_cast<int>(kept - table.names().begin());
    m_model->setRows(std::move(table), std::move(rows), std::move(headings));
    sortByColumn(column, horizontalHeader()->sortIndicatorOrder());
    resizeColumnsToContents();
}

const Table& RowsView::table() const {
    return m_model->table();
}

const Rows& RowsView::order() const {
    return m_model->order();
}

} // namespace ringside
