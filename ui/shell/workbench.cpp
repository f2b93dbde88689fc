#include "ui/shell/workbench.h"

#include "ui/common/search.h"
#include "ui/common/widgets.h"
#include "ui/editor/edit_panel.h"
#include "ui/explore/explorer.h"
#include "ui/explore/panels/filter_panel.h"
#include "ui/explore/panels/rows_panel.h"
#include "ui/explore/view_page.h"
#include "ui/navigation/page_list.h"
#include "ui/navigation/page_stack.h"
#include "ui/sources/details_panel.h"
#include "ui/sources/problems_panel.h"
#include "ui/sources/source_list.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

namespace ringside {

namespace {

QWidget* listUnder(QBoxLayout* heading, const QString& title, QTreeWidget* list, const QString& search) {
    heading->setContentsMargins(12, 4, 6, 0);
    heading->setSpacing(0);
    heading->addWidget(sectionLabel(title), 1);
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins(0, 0, 0, 4);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(withSearch(list, search), 1);
    return both;
}

QDockWidget* sideDock(const char* name, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setWidget(content);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setTitleBarWidget(new QWidget);
    return dock;
}

} // namespace

Workbench::Workbench(Explorer& explorer, ViewRequests& requests)
    : sources(new SourceList), pages(new PageStack(explorer, requests)), pageList(new PageList(*pages)),
      filters(new FilterPanel(explorer)), edits(new EditPanel(explorer)), rows(new RowsPanel),
      problems(new ProblemsPanel), m_details(new DetailsPanel), m_centre(new QStackedWidget),
      m_inspector(new QTabWidget), m_sourcesHeading(new QHBoxLayout), m_viewsHeading(new QHBoxLayout) {
    setWindowFlags(Qt::Widget);
    setContextMenuPolicy(Qt::NoContextMenu);
    m_centre->addWidget(pages);
    // Else the tallest page would push the window off a small screen when a panel opens.
    m_centre->setMinimumSize(440, 260);
    setCentralWidget(m_centre);

    auto* lists = new QSplitter(Qt::Vertical);
    lists->addWidget(listUnder(m_sourcesHeading, "Sources", sources, "Search the files"));
    lists->addWidget(listUnder(m_viewsHeading, "Views", pageList, "Search the views"));
    lists->setSizes({250, 430});
    lists->setMinimumWidth(236);
    left = sideDock("side", "Sources and views", lists);

    QWidget* searchedFilters = withSearch(filters, "Search the filters");
    searchedFilters->layout()->setContentsMargins(6, 6, 6, 0);
    m_inspector->setObjectName("inspector");
    m_inspector->setDocumentMode(true);
    m_inspector->addTab(searchedFilters, "Filters");
    m_inspector->addTab(scrolling(edits), "Edit");
    m_inspector->addTab(m_details, "Details");
    m_inspector->setMinimumWidth(256);
    right = sideDock("inspectorPanel", "Filters and edits", m_inspector);

    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    addDockWidget(Qt::LeftDockWidgetArea, left);
    addDockWidget(Qt::RightDockWidgetArea, right);
    addDockWidget(Qt::BottomDockWidgetArea, problems);
    tabifyDockWidget(problems, rows);

    connect(sources, &SourceList::chosen, this, &Workbench::followSources);
    connect(&requests, &ViewRequests::ownSourcesRequested, this,
            [this, &explorer](const View& view) { sources->select(explorer.state().sourcesOf(view)); });
    connect(&explorer, &Explorer::changed, this, [this, &explorer] {
        sources->setAddressesOnBoards(explorer.state().addressesOn(explorer.state().boardNames()));
    });
    connect(pages, &PageStack::shownChanged, this, &Workbench::followPage);
    connect(rows, &QDockWidget::visibilityChanged, this, &Workbench::followPage);
    connect(&requests, &ViewRequests::problemsRequested, problems, [this] {
        problems->show();
        problems->raise();
    });
}

void Workbench::setWelcome(QWidget* welcome) {
    m_centre->addWidget(welcome);
}

void Workbench::addButtons(const QList<QAction*>& ofSources, const QList<QAction*>& ofViews) {
    for (const auto& [heading, actions] : {std::pair{m_sourcesHeading, ofSources}, {m_viewsHeading, ofViews}}) {
        for (QAction* action : actions) {
            auto* button = new QToolButton;
            button->setObjectName(action->objectName());
            button->setDefaultAction(action);
            button->setAutoRaise(true);
            heading->addWidget(button);
        }
    }
}

void Workbench::followSources() {
    const std::vector<Source> shown = shownSources(sources->entries());
    pages->setSources(sources->entries());
    // The overview has a button for them, and needs the room.
    problems->showProblemsOf(shown, pages->currentKey() != PageStack::overviewKey || pages->datasets().empty());
    m_details->describe(shown);
    if (std::exchange(m_hasSources, !sources->isEmpty()) != !sources->isEmpty()) {
        left->setVisible(m_hasSources);
        right->setVisible(m_hasSources);
    }
    m_centre->setCurrentIndex(pages->entries().empty() ? 1 : 0);
}

void Workbench::followPage() const {
    Pane* pane = pages->currentPage() ? pages->currentPage()->activePane() : nullptr;
    const Datasets& datasets = pane ? pages->currentPage()->datasetsOf(*pane) : pages->datasets();
    // The overview of one kind of data can be filtered like its views.
    const bool isOfOneKind = !datasets.empty() && ofKind(datasets, datasets.front()->kind).size() == datasets.size();
    const std::optional<Kind> only = isOfOneKind ? std::optional(datasets.front()->kind) : std::nullopt;
    filters->setData(datasets, pane ? pane->view().kind : only);
    edits->follow(pane);
    rows->showRowsOf(pane && rows->isVisible() ? &pane->shown() : nullptr);
}

void Workbench::goTo(QWidget* panel) {
    right->show();
    m_inspector->setCurrentIndex(panel == filters ? 0 : 1);
    panel->setFocus();
}

} // namespace ringside
