#pragma once

#include "core/views/facets.h"
#include "ui/common/background_job.h"

#include <QTreeWidget>

class QLineEdit;

namespace ringside {

class Explorer;

/// A filter for each column in which the rows of one kind differ: its values to tick, or the ends of a range.
class FilterPanel : public QTreeWidget {
public:
    explicit FilterPanel(Explorer& explorer);

    void setData(const Datasets& datasets, std::optional<Kind> kind);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void build(const std::vector<Facet>& facets);
    QWidget* rangeEditor(const Facet& facet);
    void showFilters();
    void showMenu(QPoint place);
    /// All values, if `kept` is null.
    void tickOnly(QTreeWidgetItem& column, const QTreeWidgetItem* kept);
    void takeTicks(QTreeWidgetItem& column);
    void takeBound(const std::string& column, Filter::Test test, QLineEdit& entry);

    struct Bound {
        std::string column;
        Filter::Test test;
        QLineEdit* entry;
    };

    Explorer& m_explorer;
    Datasets m_datasets;
    std::optional<Kind> m_kind;
    std::vector<Facet> m_facets;
    std::vector<Bound> m_bounds;
    BackgroundJob m_job;
};

} // namespace ringside
