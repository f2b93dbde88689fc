#include "ui/sources/counts_dialog.h"

#include <QHeaderView>
#include <QSpinBox>
#include <QTreeWidget>

namespace ringside {
namespace {

constexpr int mostGpus = 1'000'000;

/// 0 where there is no single count.
int shownCount(const StatedCount& stated) {
    return stated.counts.size() == 1 ? static_cast<int>(std::fmin(stated.counts.front().number(), mostGpus)) : 0;
}

QString originOf(const StatedCount& stated, const Overrides& given) {
    if (overriddenValue(given, stated.files.front(), stated.fact).known()) {
        return "your entry";
    }
    if (stated.counts.empty()) {
        return "not recorded";
    }
    if (stated.origin == "telemetry") {
        return "the GPUs in its telemetry";
    }
    return stated.origin.empty() || stated.origin == "file" ? "the file" : QString::fromStdString(stated.origin);
}

} // namespace

CountsDialog::CountsDialog(std::vector<StatedCount> counts, const Overrides& given, QWidget* parent)
    : FormDialog("GPU and rank counts",
                 "Throughput per GPU and bus bandwidth follow from these. An entry holds while its source is open, and "
                 "no file is changed. Set one to 0 to take it back.",
                 parent),
      m_counts(std::move(counts)) {
    auto* list = new QTreeWidget;
    list->setHeaderLabels({"Deployment or file", "Files", "Count", "From"});
    list->setRootIsDecorated(false);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setTextElideMode(Qt::ElideMiddle);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const StatedCount& stated : m_counts) {
        auto* item = new QTreeWidgetItem(
            list,
            {QString::fromStdString(stated.label), QString::number(stated.files.size()), {}, originOf(stated, given)});
        auto* entry = m_entries.emplace_back(new QSpinBox);
        entry->setObjectName(QString::fromStdString(stated.label));
        entry->setAccessibleName(QString::fromStdString(stated.fact + " of " + stated.label));
        entry->setRange(0, mostGpus);
        entry->setSuffix(stated.fact == "gpus" ? " GPUs" : " ranks");
        entry->setSpecialValueText(stated.counts.size() > 1 ? "several" : "unknown");
        entry->setValue(shownCount(stated));
        list->setItemWidget(item, 2, entry);
    }
    setBody(list);
    resize(720, 420);
    m_entries.front()->setFocus();
    m_entries.front()->selectAll();
}

Overrides CountsDialog::facts() const {
    Overrides facts;
    for (std::size_t at = 0; at < m_counts.size(); ++at) {
        const int entered = m_entries[at]->value();
        if (entered == shownCount(m_counts[at])) {
            continue;
        }
        for (const std::string& file : m_counts[at].files) {
            facts.push_back(Override{"", m_counts[at].fact, entered > 0 ? Value(entered) : Value()}.forPath(file));
        }
    }
    return facts;
}

} // namespace ringside
