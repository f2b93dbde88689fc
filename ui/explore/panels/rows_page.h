#pragma once

#include "core/table/dataset.h"

#include <QWidget>

namespace ringside {

/// The rows of a plain table, sortable, under a button that offers to map its columns.
class RowsPage : public QWidget {
    Q_OBJECT

public:
    explicit RowsPage(const Dataset& plain);

signals:
    void mappingRequested();
};

} // namespace ringside
