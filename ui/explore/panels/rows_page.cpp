#include "ui/explore/panels/rows_page.h"

#include "ui/common/widgets.h"
#include "ui/explore/panels/rows_view.h"

#include <QBoxLayout>
#include <QPushButton>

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

    auto* rows = new RowsView;
    const Names columns = without(plain.table.names(), {"source"});
    rows->setRows(plain.table.select(columns), plain.table.allRows(), columns);
    setFocusProxy(rows);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(rows, 1);
}

} // namespace ringside
