#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

class QTreeWidget;

namespace ringside {

/// A field that hides the items of a tree which lack one of its words. It shows itself only while the tree is long.
/// An item matches by its own names or those of its ancestors. The arrows and Enter work the tree from it.
class SearchField : public QLineEdit {
public:
    SearchField(QTreeWidget& tree, const QString& placeholder);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followTree();
    void narrow();

    QTreeWidget& m_tree;
    QTimer m_soon;
};

/// The tree under a search field.
QWidget* withSearch(QTreeWidget* tree, const QString& placeholder);

/// A list to choose from, which opens with a search field where it is long.
class SearchCombo : public QComboBox {
public:
    void showPopup() override;
};

} // namespace ringside
