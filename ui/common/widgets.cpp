#include "ui/common/widgets.h"

#include "ui/common/icons.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>
#include <QTreeWidget>

namespace ringside {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * 1.5);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QLabel* mutedLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* sectionLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(false);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

QLayout* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) {
        row->addWidget(widget);
    }
    return row;
}

QWidget* hairline() {
    auto* line = new QWidget;
    line->setFixedHeight(1);
    line->setAutoFillBackground(true);
    line->setBackgroundRole(QPalette::Midlight);
    return line;
}

QPushButton* pushButton(const char* name, const QString& text, const char* icon) {
    auto* button = new QPushButton(icon ? iconNamed(icon) : QIcon(), text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

QPushButton* mainButton(const char* name, const QString& text, const char* icon) {
    QPushButton* button = pushButton(name, text);
    button->setIcon(iconNamed(icon, Qt::white));
    button->setDefault(true);
    return button;
}

QToolButton* iconButton(const char* name, const QString& text, const char* icon) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(iconNamed(icon));
    button->setAccessibleName(text);
    button->setToolTip(text);
    button->setAutoRaise(true);
    return button;
}

void setLiveMenu(QPushButton& button, const std::function<void(QMenu&)>& fill) {
    auto* menu = new QMenu(&button);
    button.setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
}

QWidget* fold(const char* name, const QString& text, QWidget* content) {
    auto* heading = new QToolButton;
    heading->setObjectName(name);
    heading->setText(text);
    heading->setAutoRaise(true);
    heading->setArrowType(Qt::RightArrow);
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(heading, &QToolButton::clicked, content, [heading, content] {
        content->setVisible(content->isHidden());
        heading->setArrowType(content->isHidden() ? Qt::RightArrow : Qt::DownArrow);
    });
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->addWidget(heading);
    layout->addWidget(content);
    content->hide();
    return both;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QTreeWidget* plainTree(const char* name) {
    auto* tree = new QTreeWidget;
    makePlain(*tree, name);
    return tree;
}

void makePlain(QTreeWidget& tree, const char* name) {
    tree.setObjectName(name);
    tree.setHeaderHidden(true);
    tree.setFrameShape(QFrame::NoFrame);
    tree.viewport()->setAutoFillBackground(false);
    tree.viewport()->setAttribute(Qt::WA_Hover);
    tree.setIndentation(14);
    tree.setTextElideMode(Qt::ElideMiddle);
    tree.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree.setAllColumnsShowFocus(true);
    tree.setColumnCount(2);
    tree.header()->setStretchLastSection(false);
    tree.header()->setMinimumSectionSize(0);
    tree.header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree.header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    tree.header()->setResizeContentsPrecision(0);
}

void setNames(QTreeWidgetItem& item, const QString& shortName, const QString& wholeName) {
    item.setText(0, shortName);
    item.setToolTip(0, plainToolTip(wholeName));
    item.setData(0, Qt::AccessibleDescriptionRole, wholeName);
}

void setRemark(QTreeWidgetItem& item, const QString& remark) {
    item.setText(1, remark);
    item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    item.setForeground(1, quietInk);
}

QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString menuText(const std::string& text) {
    return QString::fromStdString(text).replace('&', "&&").replace('\t', ' ');
}

QFileDialog* openDialog(QWidget* parent, const QString& title, const QString& filters) {
    auto* dialog = new QFileDialog(parent, title, {}, filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
    return dialog;
}

QFileDialog* saveDialog(QWidget* parent, const QString& title, const QString& filters, const QString& proposed) {
    auto* dialog = new QFileDialog(parent, title, {}, filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(proposed).suffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    });
    dialog->selectFile(proposed);
    dialog->open();
    return dialog;
}

} // namespace ringside
