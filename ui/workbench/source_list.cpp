#include "ui/workbench/source_list.h"

#include "ui/common/widgets.h"

#include <QDir>
#include <QScopedValueRollback>

namespace ringside {
namespace {

QListWidgetItem* itemFor(const Source& source) {
    Names formats;
    std::size_t rows = 0;
    for (const auto& dataset : source.datasets) {
        addOnce(formats, dataset->format);
        rows += dataset->table.rowCount();
    }
    const QString path = QString::fromStdString(source.path);
    auto* item = new QListWidgetItem(QDir(path).dirName() + "\n" +
                                     QString::fromStdString(join(formats, ", ") + ", " + countOf(rows, "row")));
    QString tip = path;
    for (const auto& [name, fact] : source.datasets.front()->facts) {
        tip.append('\n').append(QString::fromStdString(name)).append(": ").append(QString::fromStdString(fact));
    }
    item->setToolTip(plainToolTip(tip));
    return item;
}

} // namespace

SourceList::SourceList() {
    setAccessibleName("Sources");
    setSelectionMode(ExtendedSelection);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(NoFrame);
    setStyleSheet("QListWidget::item { padding: 6px; border-bottom: 1px solid palette(window); }"
                  "QListWidget::item:selected { background: rgba(0, 114, 178, 40); color: palette(text); }");
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_rearranging) {
            emit chosen();
        }
    });
}

void SourceList::add(const std::vector<Source>& opened) {
    if (datasetsOf(opened).empty()) {
        return;
    }
    const QScopedValueRollback rearranging(m_rearranging, true);
    clearSelection();
    for (const Source& source : opened) {
        if (source.datasets.empty()) {
            continue;
        }
        if (const auto old = std::ranges::find(m_sources, source.path, &Source::path); old != m_sources.end()) {
            remove(static_cast<int>(old - m_sources.begin()));
        }
        m_sources.push_back(source);
        addItem(itemFor(source));
        setCurrentRow(count() - 1, QItemSelectionModel::Select);
    }
    scrollToBottom();
    emit chosen();
}

void SourceList::closeSelected() {
    const QScopedValueRollback rearranging(m_rearranging, true);
    for (const QListWidgetItem* selected : selectedItems()) {
        remove(row(selected));
    }
    setCurrentRow(count() - 1, QItemSelectionModel::ClearAndSelect);
    emit chosen();
}

void SourceList::remove(int row) {
    m_sources.erase(m_sources.begin() + row);
    delete takeItem(row);
}

std::vector<Source> SourceList::selectedSources() const {
    std::vector<Source> selected;
    for (int at = 0; at < count(); ++at) {
        if (item(at)->isSelected()) {
            selected.push_back(m_sources[at]);
        }
    }
    return selected;
}

} // namespace ringside
