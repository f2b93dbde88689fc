#pragma once

#include "core/views/view.h"
#include "ui/plot/figure.h"

#include <QWidget>

class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace ringside {

class Explorer;
class Pane;

/// The series of a figure, to hide, rename and recolour.
class SeriesPanel : public QWidget {
public:
    explicit SeriesPanel(Explorer& explorer);

    void follow(const Pane& pane);

private:
    /// Null if none is marked.
    const ShownSeries* current() const;
    void takeItem(QTreeWidgetItem& item);
    void enableButtons();

    Explorer& m_explorer;
    View m_view;
    Figure m_figure;
    QTreeWidget* m_list;
    QPushButton* m_colour;
    QPushButton* m_marker;
};

} // namespace ringside
