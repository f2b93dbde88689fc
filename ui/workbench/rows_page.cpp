#include "ui/workbench/rows_page.h"

#include "ui/common/widgets.h"
#include "ui/workbench/table_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTableView>

namespace ringside {

RowsPage::RowsPage(const Dataset& plain) {
    auto* map = new QPushButton("&Map columns…");
    map->setObjectName("mapColumns");
    connect(map, &QPushButton::clicked, this, &RowsPage::mappingRequested);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 6, 8, 6);
    bar->addWidget(plainLabel(QString::fromStdString(countOf(plain.table.rowCount(), "row") +
                                                     " in no format that Ringside knows. To draw them, say what the "
                                                     "columns mean.")),
                   1);
    bar->addWidget(map);

    auto* rows = new QTableView;
    rows->setAccessibleName("Rows");
    rows->setModel(new TableModel(plain.table.select(without(plain.table.names(), {"source"})), rows));
    rows->setFrameShape(QFrame::NoFrame);
    rows->setAlternatingRowColors(true);
    rows->setShowGrid(false);
    rows->setWordWrap(false);
    rows->setSelectionBehavior(QAbstractItemView::SelectRows);
    rows->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    rows->horizontalHeader()->setResizeContentsPrecision(50);
    rows->horizontalHeader()->setMaximumSectionSize(420);
    rows->setSortingEnabled(true);
    rows->resizeColumnsToContents();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(rows, 1);
}

} // namespace ringside
