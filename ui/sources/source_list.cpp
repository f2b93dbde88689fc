#include "ui/sources/source_list.h"

#include "ui/common/widgets.h"

#include <QDir>
#include <QInputDialog>
#include <QScopedValueRollback>

namespace ringside {
namespace {

void describe(QListWidgetItem& item, const Source& source) {
    Names formats;
    std::size_t rows = 0;
    for (const auto& dataset : source.datasets) {
        addOnce(formats, dataset->format);
        rows += dataset->table.rowCount();
    }
    const QString path = QString::fromStdString(source.path);
    const std::string content =
        formats.empty() ? "cannot be opened" : countOf(rows, "row") + " · " + join(formats, ", ");
    item.setText((source.name.empty() ? QDir(path).dirName() : QString::fromStdString(source.name)) +
                 (source.isBaseline ? "\nBaseline · " : "\n") + QString::fromStdString(content));
    item.setToolTip(plainToolTip(path));
}

std::optional<Kind> sharedKind(const Source& one, const Source& other) {
    for (const auto& dataset : one.datasets) {
        if (!ofKind(other.datasets, dataset->kind).empty()) {
            return dataset->kind;
        }
    }
    return std::nullopt;
}

} // namespace

SourceList::SourceList() {
    setObjectName("sources");
    setAccessibleName("Sources");
    setSelectionMode(ExtendedSelection);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setFrameShape(NoFrame);
    setSpacing(2);
    connect(this, &QListWidget::itemDoubleClicked, this, &SourceList::renameCurrent);
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_rearranging) {
            emit chosen();
        }
    });
}

int SourceList::rowOf(const std::string& path) const {
    return static_cast<int>(std::ranges::find(m_sources, path, &Source::path) - m_sources.begin());
}

bool SourceList::has(const std::string& path) const {
    return rowOf(path) < count();
}

void SourceList::append(const Source& source, bool selected) {
    m_sources.push_back(source);
    describe(*new QListWidgetItem(this), source);
    if (selected) {
        setCurrentRow(count() - 1, QItemSelectionModel::Select);
    }
}

void SourceList::remove(int row) {
    m_sources.erase(m_sources.begin() + row);
    delete takeItem(row);
}

void SourceList::add(const std::vector<Source>& opened) {
    if (datasetsOf(opened).empty()) {
        return;
    }
    const QScopedValueRollback rearranging(m_rearranging, true);
    // What is opened next to a baseline is there to be compared with it.
    for (int at = 0; at < count(); ++at) {
        item(at)->setSelected(m_sources[at].isBaseline && std::ranges::any_of(opened, [&](const Source& source) {
                                  return sharedKind(source, m_sources[at]).has_value();
                              }));
    }
    for (const Source& source : opened) {
        if (source.datasets.empty()) {
            continue;
        }
        if (has(source.path)) {
            remove(rowOf(source.path));
        }
        append(source, true);
    }
    scrollToBottom();
    emit chosen();
}

void SourceList::replace(const std::vector<Source>& reread) {
    for (Source source : reread) {
        const int at = rowOf(source.path);
        if (at == count()) {
            continue;
        }
        source.name = m_sources[at].name;
        source.isBaseline = m_sources[at].isBaseline;
        // A file is often empty or gone for a moment while it is written again.
        if (source.datasets.empty() && !source.problems.empty() && !m_sources[at].datasets.empty()) {
            source.datasets = m_sources[at].datasets;
            source.problems.emplace_back(Message::Severity::Warning, source.path, 0,
                                         "the views show what was read before");
        }
        m_sources[at] = source;
        describe(*item(at), source);
    }
    emit chosen();
}

void SourceList::restore(const std::vector<Workspace::Entry>& entries) {
    const QScopedValueRollback rearranging(m_rearranging, true);
    clear();
    m_sources.clear();
    for (const Workspace::Entry& entry : entries) {
        append(entry.source, entry.shown);
    }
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

void SourceList::renameCurrent() {
    if (currentRow() < 0) {
        return;
    }
    const Source& source = m_sources[currentRow()];
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Rename source");
    dialog->setLabelText("The name in legends and captions; empty for the file's own:");
    dialog->setTextValue(QString::fromStdString(source.name));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, path = source.path](const QString& name) {
        if (const int at = rowOf(path); at < count()) {
            m_sources[at].name = name.simplified().toStdString();
            window()->setWindowModified(true);
            describe(*item(at), m_sources[at]);
            emit chosen();
        }
    });
    dialog->open();
}

std::optional<Kind> SourceList::toggleBaseline() {
    const int current = currentRow();
    if (current < 0) {
        return std::nullopt;
    }
    const QScopedValueRollback rearranging(m_rearranging, true);
    const bool marks = !m_sources[current].isBaseline;
    std::optional<Kind> compared;
    for (int at = 0; at < count(); ++at) {
        const std::optional<Kind> kind = sharedKind(m_sources[current], m_sources[at]);
        if (at == current || (marks && kind)) {
            m_sources[at].isBaseline = marks && at == current;
            item(at)->setSelected(true);
            describe(*item(at), m_sources[at]);
            compared = at == current ? compared : kind;
        }
    }
    emit chosen();
    return compared;
}

std::vector<Workspace::Entry> SourceList::entries() const {
    std::vector<Workspace::Entry> all;
    all.reserve(m_sources.size());
    for (int at = 0; at < count(); ++at) {
        all.push_back({m_sources[at], item(at)->isSelected()});
    }
    return all;
}

std::vector<Source> SourceList::selectedSources() const {
    std::vector<Source> selected;
    for (const Workspace::Entry& entry : entries()) {
        if (entry.shown) {
            selected.push_back(entry.source);
        }
    }
    return selected;
}

} // namespace ringside
