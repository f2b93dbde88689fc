#include "ui/explore/view_page.h"

#include "core/base/error.h"
#include "core/views/subject_cache.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/explore/board_view.h"
#include "ui/explore/controls/advice_bar.h"
#include "ui/explore/controls/axes_menu.h"
#include "ui/explore/controls/view_controls.h"
#include "ui/explore/explorer.h"
#include "ui/explore/view_requests.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace ringside {

ViewPage::ViewPage(std::string key, Explorer& explorer, ViewRequests& requests)
    : m_key(std::move(key)), m_explorer(explorer), m_requests(requests),
      m_controls(new ViewControls(m_key, explorer, requests, [this](QMenu& menu) { fillBoardMenu(menu); })),
      m_board(new BoardView), m_advice(new AdviceBar(explorer, requests)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_controls);
    layout->addWidget(hairline());
    layout->addWidget(scrollingFigure(m_board), 1);
    layout->addWidget(m_advice);
    forwardEditing(m_board->heading(), nullptr);
    connect(&m_explorer, &Explorer::changed, this, &ViewPage::refresh);
    connect(&m_requests, &ViewRequests::selectedSourcesRequested, this, &ViewPage::drawFromSelected);
}

void ViewPage::forwardEditing(FigureView& figure, Pane* pane) {
    const auto forward = [&](auto from, auto to) {
        connect(&figure, from, this, [this, &figure, pane, to](const auto& what) {
            if (Pane* own = pane ? pane : m_active) {
                emit(m_requests.*to)(*own, figure, what);
            }
        });
    };
    forward(&FigureView::menuRequested, &ViewRequests::menuRequested);
    forward(&FigureView::spotClicked, &ViewRequests::spotClicked);
    forward(&FigureView::spotDoubleClicked, &ViewRequests::spotDoubleClicked);
}

Pane* ViewPage::createPane(const View& view) {
    auto* pane = new Pane(view, m_explorer, m_requests);
    pane->display(ShownView::ofMessage({}, "Analysing…", m_theme), false);
    m_caches[viewKey(view)] = std::make_shared<SubjectCache>();
    forwardEditing(*pane, pane);
    connect(pane, &FigureView::focused, this, [this, pane] {
        if (pane != m_active) {
            activate(pane);
        }
    });
    connect(pane, &FigureView::axisMoved, &m_controls->axes(), &AxesMenu::moveAxis);
    connect(pane, &FigureView::axisInverted, &m_controls->axes(), &AxesMenu::invertAxis);
    return pane;
}

void ViewPage::placePanes() {
    const std::vector<View> views = m_explorer.state().viewsOfPage(m_key);
    const auto keyOfPane = [](const Pane* pane) { return viewKey(pane->view()); };
    if (std::ranges::equal(views, m_panes, {}, viewKey, keyOfPane)) {
        return;
    }
    std::vector<Pane*> old = std::exchange(m_panes, {});
    const bool isFirst = old.empty();
    Pane* active = m_active;
    for (const View& view : views) {
        const auto kept = std::ranges::find(old, viewKey(view), keyOfPane);
        const bool isNew = kept == old.end();
        std::erase(old, m_panes.emplace_back(isNew ? createPane(view) : *kept));
        active = isNew && !isFirst ? m_panes.back() : active;
    }
    m_displayed = {};
    m_requested.reset();
    m_board->arrange(m_panes, 0);
    const bool isGone = std::ranges::count(m_panes, active) == 0;
    Pane* first = m_panes.empty() ? nullptr : m_panes.front();
    activate(isGone ? first : active);
    for (Pane* pane : old) {
        m_caches.erase(keyOfPane(pane));
        pane->disconnect();
        pane->hide();
        // Later, since its own menu may have removed it.
        pane->deleteLater();
    }
}

void ViewPage::activate(Pane* pane) {
    m_active = pane;
    setFocusProxy(pane);
    m_board->markActive(pane);
    m_controls->follow(pane);
    m_advice->showAdviceOf(pane);
    emit updated();
}

const ViewPage::PaneData& ViewPage::dataOf(const Pane& pane) {
    const SourceChoices sources = m_explorer.state().sourcesOf(pane.view());
    const auto [known, isNew] = m_data.try_emplace(viewKey(pane.view()));
    PaneData& own = known->second;
    if (isNew || own.sources != sources) {
        try {
            own = {sources, sources.empty() ? m_selected : ringside::datasetsOf(chosenSources(m_list, sources))};
        } catch (const Error& error) {
            own = {sources, {}, error.what()};
        }
    }
    return own;
}

void ViewPage::drawFromSelected(const Pane& pane) {
    if (std::ranges::count(m_panes, &pane) == 0) {
        return;
    }
    if (const SourceChoices choices = choicesFor(pane.view(), m_list); choices.empty()) {
        emit m_requests.status("The selected sources have no data for this view.");
    } else {
        m_explorer.change("sources", [&](Exploration& state) { state.paneSources[viewKey(pane.view())] = choices; });
    }
}

void ViewPage::setData(std::vector<ListedSource> list, Datasets selected, Theme theme) {
    m_list = std::move(list);
    m_selected = std::move(selected);
    m_data.clear();
    m_theme = theme;
    placePanes();
    refresh();
}

void ViewPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ViewPage::refresh() {
    if (!isVisible()) {
        return;
    }
    placePanes();
    const Exploration& state = m_explorer.state();
    const NamedBoard* board = state.boardOf(m_key);
    PageInputs inputs{.layout = board ? board->layout : BoardLayout(), .selection = state.selection, .theme = m_theme};
    std::vector<std::shared_ptr<const Analysis>> reusable;
    std::vector<std::shared_ptr<SubjectCache>> caches;
    for (Pane* pane : m_panes) {
        pane->followZoom();
        const std::size_t at = inputs.panes.size();
        const PaneData& drawn = dataOf(*pane);
        PageInputs::OfPane& own = inputs.panes.emplace_back(PageInputs::OfPane{
            datasetsFor(pane->view(), drawn.datasets), state.specOf(pane->view()), {}, drawn.failure});
        own.edits = std::exchange(own.spec.edits, {});
        own.spec.zoom.clear();
        const bool isSame = at < m_displayed.panes.size() && own.datasets == m_displayed.panes[at].datasets &&
                            own.spec == m_displayed.panes[at].spec;
        reusable.push_back(isSame ? pane->shown().analysis : nullptr);
        caches.push_back(m_caches.at(viewKey(pane->view())));
    }
    if (inputs == std::exchange(m_requested, inputs)) {
        return;
    }
    m_job.start(
        [this, inputs, reusable, caches](const std::stop_token& /*stop*/) {
            return [this, inputs, shown = ShownPage::make(inputs, reusable, caches)] { display(shown, inputs); };
        },
        [this, inputs](const QString& cause) {
            const ShownView why =
                ShownView::ofMessage("Nothing to draw", capitalised(cause.toStdString()) + ".", inputs.theme);
            display({std::vector(inputs.panes.size(), why)}, inputs);
        });
}

void ViewPage::display(ShownPage shown, const PageInputs& inputs) {
    // The panes may have changed while the page was hidden, and it starts anew when it is shown.
    if (inputs != m_requested) {
        return;
    }
    const bool hasGrown = m_displayed.panes.empty() && m_active != nullptr && m_active == m_panes.back();
    m_displayed.selection = inputs.selection;
    const bool keepsFigures = std::exchange(m_displayed, inputs) == inputs;
    for (std::size_t at = 0; at < m_panes.size(); ++at) {
        m_panes[at]->display(std::move(shown.panes[at]), keepsFigures);
    }
    if (m_panes.empty()) {
        shown.heading = ShownView::ofMessage("An empty board",
                                             "Add a view, above, sets views side by side. They share the filters and "
                                             "the selection, and are exported as one figure.",
                                             m_theme)
                            .figure;
    }
    m_board->heading().setFigure(std::move(shown.heading));
    m_board->arrange(m_panes, inputs.layout.columns);
    activate(m_active);
    if (hasGrown && m_panes.size() > 2) {
        // Later, since the board takes its new height only then.
        QTimer::singleShot(0, m_active, [this, added = m_active] {
            findChild<QScrollArea*>()->verticalScrollBar()->setValue(added->y());
        });
    }
}

void ViewPage::addToBoard(const View& view, const std::string& board) {
    std::string key = board;
    m_explorer.change("board", [&](Exploration& state) {
        key = key.empty() ? state.addBoard() : key;
        state.addPane(key, view, m_list);
    });
    emit m_requests.pageRequested(key);
}

void ViewPage::fillBoardMenu(QMenu& menu) {
    const Exploration& state = m_explorer.state();
    const auto offer = [&](const std::string& text, const View& view, const NamedBoard* board) {
        QAction* action = menu.addAction(
            menuText(text), this, [this, view, key = board ? boardKey(board->name) : ""] { addToBoard(view, key); });
        action->setEnabled(board == nullptr || board->panes.size() < mostBoardCharts);
        return action;
    };
    if (const NamedBoard* own = state.boardOf(m_key)) {
        for (const View& view : state.openViews(m_selected)) {
            offer(pageTitleOf(view), view, own)->setIcon(iconNamed(kindName(view.kind.value_or(Kind::Plain))));
        }
        return;
    }
    for (const NamedBoard& board : state.boards) {
        offer(board.name, m_active->view(), &board);
    }
    offer("New board", m_active->view(), nullptr)->setIcon(iconNamed("add"));
}

} // namespace ringside
