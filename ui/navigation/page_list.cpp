#include "ui/navigation/page_list.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/navigation/page_stack.h"
#include "ui/plot/lettering.h"

#include <QScrollBar>

namespace ringside {

namespace {

constexpr int pageKeyRole = Qt::UserRole;

std::string pageKeyOf(const QTreeWidgetItem& item) {
    return item.data(0, pageKeyRole).toByteArray().toStdString();
}

} // namespace

PageList::PageList(PageStack& pages) : m_pages(pages) {
    makePlain(*this, "views");
    setAccessibleName("Views");
    setRootIsDecorated(false);
    setIndentation(0);
    setExpandsOnDoubleClick(false);
    connect(&pages, &PageStack::entriesChanged, this, &PageList::rebuild);
    connect(&pages, &PageStack::shownChanged, this, &PageList::markCurrent);
    const auto open = [this](QTreeWidgetItem* item) {
        if (pageKeyOf(*item).empty()) {
            item->setExpanded(!item->isExpanded());
        } else {
            m_pages.showPage(pageKeyOf(*item));
        }
    };
    connect(this, &QTreeWidget::itemClicked, this, open);
    connect(this, &QTreeWidget::itemActivated, this, open);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item) {
            m_pages.showPage(pageKeyOf(*item));
        }
    });
}

void PageList::rebuild() {
    const QSignalBlocker quiet(this);
    const int scrolled = verticalScrollBar()->value();
    clear();
    std::vector<PageEntry> entries = m_pages.entries();
    const auto silent = std::ranges::stable_partition(entries, std::logical_not(), &PageEntry::isSilent);
    QTreeWidgetItem* group = invisibleRootItem();
    for (const PageEntry& entry : entries) {
        const QString heading = QString::fromStdString(
            entry.isSilent ? countOf(silent.size(), "view") + " with nothing to say…" : entry.group);
        if (!heading.isEmpty() && group->text(0) != heading) {
            group = new QTreeWidgetItem(this, {heading});
            group->setFlags(Qt::ItemIsEnabled);
            group->setForeground(0, quietInk);
            group->setSizeHint(0, {0, fontMetrics().height() + 14});
            group->setTextAlignment(0, Qt::AlignLeft | Qt::AlignBottom);
            group->setExpanded(!entry.isSilent);
        }
        auto* item = new QTreeWidgetItem(group, {plainText(entry.title)});
        item->setIcon(0, iconNamed(entry.icon));
        item->setData(0, pageKeyRole, QByteArray::fromStdString(entry.key));
        if (const std::optional<View> view = viewOfKey(entry.key); view && view->kind) {
            setNames(*item, item->text(0), item->text(0) + " · " + plainText(kindTitle(*view->kind)));
        }
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    markCurrent();
}

void PageList::markCurrent() {
    const QSignalBlocker quiet(this);
    for (QTreeWidgetItemIterator item(this); *item; ++item) {
        if (pageKeyOf(**item) == m_pages.currentKey() && !(*item)->isSelected() && !m_pages.currentKey().empty()) {
            setCurrentItem(*item);
        }
    }
}

} // namespace ringside
