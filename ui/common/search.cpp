#include "ui/common/search.h"

#include "core/base/strings.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScreen>
#include <QTreeWidget>

namespace ringside {

namespace {

constexpr int longestWithoutSearch = 12;

/// Returns whether the item stays. `lacking` are the words that its ancestors do not have.
bool narrowItem(QTreeWidgetItem& item, QStringList lacking) {
    const QString text = item.text(0) + ' ' + item.data(0, Qt::AccessibleDescriptionRole).toString();
    lacking.removeIf([&text](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    bool hasMatchBelow = false;
    for (int at = 0; at < item.childCount(); ++at) {
        hasMatchBelow = narrowItem(*item.child(at), lacking) || hasMatchBelow;
    }
    if (hasMatchBelow && !lacking.isEmpty()) {
        item.setExpanded(true);
    }
    item.setHidden(!lacking.isEmpty() && !hasMatchBelow);
    return !item.isHidden();
}

/// The first that is not hidden, going down as far as the items are open.
QTreeWidgetItem* firstMatch(QTreeWidget& tree) {
    for (QTreeWidgetItemIterator item(&tree, QTreeWidgetItemIterator::NotHidden | QTreeWidgetItemIterator::Selectable);
         *item; ++item) {
        if ((*item)->childCount() == 0 || !(*item)->isExpanded()) {
            return *item;
        }
    }
    return nullptr;
}

} // namespace

SearchField::SearchField(QTreeWidget& tree, const QString& placeholder) : m_tree(tree) {
    setObjectName(tree.objectName() + "Search");
    setAccessibleName(placeholder);
    setPlaceholderText(placeholder);
    setClearButtonEnabled(true);
    addAction(iconNamed("search"), LeadingPosition);
    hide();
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &SearchField::followTree);
    connect(tree.model(), &QAbstractItemModel::rowsInserted, this, [this] { m_soon.start(); });
    connect(this, &QLineEdit::textChanged, this, &SearchField::narrow);
    m_soon.start();
}

void SearchField::followTree() {
    QTreeWidgetItemIterator item(&m_tree);
    item += longestWithoutSearch;
    setVisible(*item != nullptr || !text().isEmpty());
    if (!text().isEmpty()) {
        narrow();
    }
}

void SearchField::narrow() {
    // Hiding the current item would make another one current, and so change what the window shows.
    const QSignalBlocker quiet(m_tree);
    const QStringList words = text().split(' ', Qt::SkipEmptyParts);
    for (int at = 0; at < m_tree.topLevelItemCount(); ++at) {
        narrowItem(*m_tree.topLevelItem(at), words);
    }
}

void SearchField::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    QTreeWidgetItem* first = isEnter || event->key() == Qt::Key_Down ? firstMatch(m_tree) : nullptr;
    if (!first) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    m_tree.setFocus();
    m_tree.setCurrentItem(first, 0, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (isEnter) {
        emit m_tree.itemActivated(first, 0);
    }
}

QWidget* withSearch(QTreeWidget* tree, const QString& placeholder) {
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins(6, 0, 6, 0);
    layout->setSpacing(4);
    layout->addWidget(new SearchField(*tree, placeholder));
    layout->addWidget(tree);
    both->setFocusProxy(tree);
    return both;
}

void SearchCombo::showPopup() {
    if (count() <= longestWithoutSearch) {
        QComboBox::showPopup();
        return;
    }
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setFrameShape(QFrame::StyledPanel);
    QTreeWidget* list = plainTree("choices");
    list->setRootIsDecorated(false);
    Names labels;
    for (int at = 0; at < count(); ++at) {
        labels.push_back(itemText(at).toStdString());
    }
    for (const std::string& label : withoutSharedEnds(labels)) {
        const QString whole = itemText(list->topLevelItemCount());
        setNames(*new QTreeWidgetItem(list), QString::fromStdString(label), whole);
    }
    auto* search = new SearchField(*list, "Search");
    auto* layout = new QVBoxLayout(popup);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(search);
    layout->addWidget(list);
    const auto choose = [this, popup, list](QTreeWidgetItem* item) {
        popup->close();
        setCurrentIndex(list->indexOfTopLevelItem(item));
        emit activated(currentIndex());
    };
    connect(list, &QTreeWidget::itemClicked, this, choose);
    connect(list, &QTreeWidget::itemActivated, this, choose);

    QRect place(mapToGlobal(rect().bottomLeft()), QSize(std::max(width(), 340), 400));
    const QRect screen = window()->screen()->availableGeometry();
    place.moveRight(std::min(place.right(), screen.right()));
    place.moveBottom(std::min(place.bottom(), screen.bottom()));
    popup->setGeometry(place);
    search->show();
    popup->show();
    list->setCurrentItem(list->topLevelItem(currentIndex()));
    search->setFocus();
}

} // namespace ringside
