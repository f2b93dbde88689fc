#include "ui/explore/controls/view_controls.h"

#include "core/chart/axis_editing.h"
#include "ui/common/search.h"
#include "ui/common/widgets.h"
#include "ui/explore/controls/axes_menu.h"
#include "ui/explore/controls/option_bar.h"
#include "ui/explore/explorer.h"
#include "ui/explore/view_requests.h"
#include "ui/plot/lettering.h"

#include <QBoxLayout>
#include <QPushButton>

namespace ringside {

ViewControls::ViewControls(const std::string& page, Explorer& explorer, ViewRequests& requests,
                           const std::function<void(QMenu&)>& fillBoardMenu)
    : m_explorer(explorer), m_requests(requests), m_isOfBoard(explorer.state().boardOf(page) != nullptr),
      m_slices(new SearchCombo), m_axes(new AxesMenu), m_options(new OptionBar(m_axes)),
      m_tuning(pushButton("saveTuning", "Save the table…", "save")),
      m_sweep(pushButton("sweepLike", "Sweep these sizes", "start")),
      m_resetZoom(iconButton("resetZoom", "Show everything (Ctrl+0). The wheel zooms, and dragging pans", "fit")),
      m_export(mainButton("export", "Export…", "export")) {
    m_slices->setObjectName("slice");
    m_slices->setAccessibleName("Slice");
    m_slices->setToolTip("The part of the data that the figure shows");
    m_slices->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_resetZoom->setShortcut(Qt::CTRL | Qt::Key_0);

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(12, 7, 10, 7);
    rows->setSpacing(6);
    rows->addLayout(createButtons(page, fillBoardMenu));
    rows->addWidget(m_options);

    connect(m_export, &QPushButton::clicked, &requests, &ViewRequests::exportRequested);
    connect(m_tuning, &QPushButton::clicked, &requests, &ViewRequests::tuningRequested);
    connect(m_sweep, &QPushButton::clicked, &requests, &ViewRequests::sweepRequested);
    connect(m_resetZoom, &QToolButton::clicked, this, [this] { m_pane->resetZoom(); });
    connect(m_slices, &QComboBox::activated, this, &ViewControls::chooseSlice);
    const auto setOption = [this](const std::string& key, const std::string& value) {
        m_explorer.setOption(m_pane->view(), m_pane->shown().analysis.get(), key, value,
                             canRescale(m_pane->figure().chart(), false));
    };
    connect(m_options, &OptionBar::chosen, this, setOption);
    connect(m_axes, &AxesMenu::chosen, this, setOption);
    connect(&explorer, &Explorer::changed, this,
            [this] { m_resetZoom->setEnabled(m_pane && !m_explorer.state().specOf(m_pane->view()).zoom.empty()); });
}

QLayout* ViewControls::createButtons(const std::string& page, const std::function<void(QMenu&)>& fillBoardMenu) {
    QPushButton* board =
        m_isOfBoard ? pushButton("addView", "Add a view", "add") : pushButton("addToBoard", "Add to board", "board");
    setLiveMenu(*board, fillBoardMenu);
    auto* row = new QHBoxLayout;
    row->addWidget(m_slices, 1);
    for (QWidget* button : std::initializer_list<QWidget*>{m_resetZoom, m_tuning, m_sweep, board, m_export}) {
        row->addWidget(button);
    }
    if (const std::optional<View> view = viewOfKey(page); m_isOfBoard || (view && view->number > 0)) {
        QToolButton* close = iconButton("closePage", m_isOfBoard ? "Delete this board" : "Delete this chart", "delete");
        row->addWidget(close);
        connect(close, &QToolButton::clicked, this, [this, page] {
            m_explorer.change("deletion", [&page](Exploration& state) {
                state.removeBoard(page);
                state.views.erase(page);
            });
        });
    }
    return row;
}

void ViewControls::follow(Pane* pane) {
    const bool isOther = std::exchange(m_pane, pane) != pane;
    const Analysis* analysis = pane ? pane->shown().analysis.get() : nullptr;
    m_tuning->setVisible(!m_isOfBoard && pane != nullptr && pane->view().offers(Action::SaveTuningTable));
    m_sweep->setVisible(!m_isOfBoard && pane != nullptr && pane->view().offers(Action::SweepTheseSizes));
    m_resetZoom->setEnabled(pane != nullptr && !pane->figure().zoom().empty());
    m_export->setEnabled(pane != nullptr && !pane->figure().chart().panels.empty());
    m_slices->clear();
    // After a failure the options stay, since one of them may be its cause.
    if (analysis) {
        for (const Slice& slice : analysis->slices) {
            m_slices->addItem(slice.label.empty() ? "All rows" : plainText(slice.label));
        }
        m_slices->setCurrentIndex(static_cast<int>(analysis->shown));
        m_options->setChoices(analysis->choices);
        m_axes->offer(analysis->result, analysis->spec);
    } else if (isOther) {
        m_options->setChoices({});
        m_axes->hide();
    }
    m_slices->setEnabled(m_slices->count() > 1);
    // On a board the bar never shrinks, or a click on another pane would move the figures under the pointer.
    const int needed = m_options->heightForWidth(width() - 22);
    m_options->setMinimumHeight(
        m_isOfBoard ? std::max({m_options->minimumHeight(), needed, m_export->sizeHint().height()}) : 0);
    m_options->setVisible(m_isOfBoard || needed > 0);
}

void ViewControls::chooseSlice(int slice) {
    m_explorer.change("slice", [&](Exploration& state) {
        state.setSlice(m_pane->view(), m_pane->shown().analysis->slices.at(slice).filters);
        state.views[viewKey(m_pane->view())].zoom.clear();
    });
}

} // namespace ringside
