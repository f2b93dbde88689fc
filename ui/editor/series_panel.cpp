#include "ui/editor/series_panel.h"

#include "ui/common/icons.h"
#include "ui/common/search.h"
#include "ui/common/widgets.h"
#include "ui/editor/series_editing.h"
#include "ui/explore/explorer.h"
#include "ui/explore/pane.h"
#include "ui/plot/lettering.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTreeWidget>

namespace ringside {

SeriesPanel::SeriesPanel(Explorer& explorer)
    : m_explorer(explorer), m_list(plainTree("series")), m_colour(pushButton("seriesColour", "Colour")),
      m_marker(pushButton("seriesMarker", "Marker")) {
    m_list->setAccessibleName("Series");
    m_list->setRootIsDecorated(false);
    m_list->setEditTriggers(QAbstractItemView::DoubleClicked);
    QPushButton* rename = pushButton("seriesName", "Rename");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_colour, m_marker, rename}) {
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new SearchField(*m_list, "Search the series"));
    layout->addWidget(m_list);
    layout->addLayout(buttons);

    setLiveMenu(*m_colour, [this](QMenu& menu) {
        offerColours(menu, m_explorer, current()->name, m_figure.colourOf(current()->colour));
    });
    setLiveMenu(*m_marker, [this](QMenu& menu) { offerMarkers(menu, m_explorer, current()->name); });
    connect(rename, &QPushButton::clicked, this, [this] { m_list->editItem(m_list->currentItem()); });
    connect(m_list, &QTreeWidget::currentItemChanged, this, &SeriesPanel::enableButtons);
    connect(m_list, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) { takeItem(*item); });
}

const ShownSeries* SeriesPanel::current() const {
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row < 0 ? nullptr : &m_figure.chart().shownSeries.at(row);
}

void SeriesPanel::enableButtons() {
    m_colour->setEnabled(current() != nullptr && current()->colour.shows());
    m_marker->setEnabled(current() != nullptr && current()->glyph.has_value());
}

void SeriesPanel::follow(const Pane& pane) {
    m_view = pane.view();
    m_figure = pane.figure();
    const std::vector<ShownSeries>& all = m_figure.chart().shownSeries;
    const Edits edits = m_explorer.state().specOf(m_view).edits;
    const QSignalBlocker quiet(m_list);
    // The items stay, since one of them may be what made the change.
    while (m_list->topLevelItemCount() != std::ssize(all)) {
        if (m_list->topLevelItemCount() < std::ssize(all)) {
            m_list->addTopLevelItem(new QTreeWidgetItem);
        } else {
            delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
        }
    }
    for (int row = 0; row < std::ssize(all); ++row) {
        const ShownSeries& series = all[row];
        QTreeWidgetItem& item = *m_list->topLevelItem(row);
        // Any change to the item would replace what is being typed over it.
        if (m_list->isPersistentEditorOpen(&item)) {
            continue;
        }
        const auto renamed = edits.style.names.find(series.name);
        setNames(item, plainText(renamed == edits.style.names.end() ? series.name : renamed->second),
                 plainText(series.name));
        item.setFlags(item.flags() | Qt::ItemIsEditable);
        item.setIcon(0, series.colour.shows() ? swatchIcon(m_figure.colourOf(series.colour)) : QIcon());
        const Qt::CheckState state = isOneOf(series.name, edits.hiddenSeries) ? Qt::Unchecked : Qt::Checked;
        item.setData(0, Qt::CheckStateRole, series.colour.shows() ? QVariant(state) : QVariant());
    }
    if (!m_list->currentItem()) {
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }
    constexpr int mostRows = 7;
    m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), mostRows) * std::max(m_list->sizeHintForRow(0), 0) +
                           2);
    enableButtons();
}

void SeriesPanel::takeItem(QTreeWidgetItem& item) {
    const ShownSeries series = m_figure.chart().shownSeries.at(m_list->indexOfTopLevelItem(&item));
    const bool isShown = item.checkState(0) == Qt::Checked;
    if (series.colour.shows() &&
        isShown == isOneOf(series.name, m_explorer.state().specOf(m_view).edits.hiddenSeries)) {
        setSeriesShown(m_explorer, m_view, series.name, isShown);
    } else {
        renameSeries(m_explorer, series.name, item.text(0).trimmed().toStdString());
    }
}

} // namespace ringside
