#pragma once

#include "core/data/dataset.h"

#include <QTabWidget>

namespace ringside {

class ViewPage;

/// A tab for each view that applies to the datasets.
class ViewTabs : public QTabWidget {
    Q_OBJECT

public:
    ViewTabs();

    /// Stays on the same view if it still applies.
    void setDatasets(const Datasets& datasets);
    /// Null when there are no tabs.
    ViewPage* currentPage() const;

signals:
    void exportRequested();
    void mappingRequested(const ringside::Dataset& plain);
};

} // namespace ringside
