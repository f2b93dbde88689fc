#include "ui/shell/command_palette.h"

#include "ui/common/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace ringside {

CommandPalette::CommandPalette(const QList<QAction*>& commands, QWidget* parent)
    : QDialog(parent), m_commands(commands), m_list(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Commands and keys");
    resize(520, 480);
    auto* entry = new QLineEdit;
    entry->setObjectName("command");
    entry->setPlaceholderText("Type a command or a view");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (const QAction* command : commands) {
        m_list->addTopLevelItem(new QTreeWidgetItem(
            {QAction(command->text()).iconText(), command->shortcut().toString(QKeySequence::NativeText)}));
    }
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(entry);
    layout->addWidget(m_list);
    layout->addWidget(
        mutedLabel("In a figure, the arrows step from mark to mark, Enter selects, + and − zoom, Shift "
                   "with an arrow pans, and the menu key opens its menu. In a table, Enter sorts by the column."));
    connect(entry, &QLineEdit::textChanged, this, &CommandPalette::narrow);
    connect(entry, &QLineEdit::returnPressed, this, &CommandPalette::run);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::run);
    narrow({});
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        QDialog::keyPressEvent(event);
    } else if (const QTreeWidgetItem* current = m_list->currentItem()) {
        QTreeWidgetItem* next = event->key() == Qt::Key_Up ? m_list->itemAbove(current) : m_list->itemBelow(current);
        m_list->setCurrentItem(next ? next : m_list->currentItem());
    }
}

void CommandPalette::narrow(const QString& typed) {
    QTreeWidgetItem* first = nullptr;
    for (int at = m_list->topLevelItemCount() - 1; at >= 0; --at) {
        QTreeWidgetItem* item = m_list->topLevelItem(at);
        const bool matches = std::ranges::all_of(typed.split(' '), [item](const QString& word) {
            return item->text(0).contains(word, Qt::CaseInsensitive);
        });
        item->setHidden(!matches);
        first = matches ? item : first;
    }
    m_list->setCurrentItem(first);
}

void CommandPalette::run() {
    if (QTreeWidgetItem* current = m_list->currentItem()) {
        QAction* command = m_commands.at(m_list->indexOfTopLevelItem(current));
        accept();
        command->trigger();
    }
}

} // namespace ringside
