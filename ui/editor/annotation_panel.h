#pragma once

#include "ui/explore/pane.h"

#include <QPointer>

class QToolButton;
class QTreeWidget;

namespace ringside {

class Explorer;

/// The lines, ranges and notes of a figure, with buttons that add, edit and delete them.
class AnnotationPanel : public QWidget {
public:
    explicit AnnotationPanel(Explorer& explorer);

    void follow(Pane& pane);

private:
    void add(bool isCallout);
    void editCurrent();

    Explorer& m_explorer;
    QPointer<Pane> m_pane;
    QTreeWidget* m_list;
    QToolButton* m_delete;
};

} // namespace ringside
