#include "ui/shell/main_window.h"

#include "core/base/error.h"
#include "core/report/provenance.h"
#include "core/tuning/plan_like_log.h"
#include "ui/common/window_wording.h"
#include "ui/explore/filter_bar.h"
#include "ui/explore/filter_panel.h"
#include "ui/explore/rows_panel.h"
#include "ui/explore/view_page.h"
#include "ui/explore/view_tabs.h"
#include "ui/launcher/sweep_page.h"
#include "ui/shell/welcome_page.h"
#include "ui/sources/details_panel.h"
#include "ui/sources/problems_panel.h"
#include "ui/sources/source_list.h"
#include "ui/sources/source_loader.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>

#include <fmt/core.h>

namespace ringside {

MainWindow::MainWindow(Overrides overrides)
    : m_loader(new SourceLoader(std::move(overrides))), m_sources(new SourceList), m_pages(new QStackedWidget),
      m_views(new ViewTabs(m_explorer)), m_sweep(new SweepPage), m_filters(new FilterPanel(m_explorer)),
      m_details(new DetailsPanel), m_rows(new RowsPanel), m_problems(new ProblemsPanel),
      m_opener(*m_sources, *m_loader), m_watcher(*m_sources, *m_loader),
      m_workspace(*m_sources, *m_loader, m_explorer, *m_views) {
    setWindowTitle("Ringside[*]");
    setAcceptDrops(true);
    resize(1340, 760);
    m_welcome = new WelcomePage(createFileMenu());
    createEditMenu();
    createViewMenu();
    placePanels();
    connectParts();
    m_preferences.setAppearance(m_preferences.appearance());
    m_preferences.restoreLayout(*this);
    m_watcher.setEnabled(m_preferences.reloadsChanges());
    m_rows->hide();
    showRecentFiles();
    showSelectedSources();
}

MainWindow::~MainWindow() {
    // The widgets outlive the members that their last signals would reach.
    for (QObject* part : std::initializer_list<QObject*>{m_views, m_sources, m_rows, m_filters}) {
        part->blockSignals(true);
    }
}

void MainWindow::placePanels() {
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_views);
    m_pages->addWidget(m_sweep);
    // Else the tallest page would push the window off a small screen when a panel opens.
    m_pages->setMinimumSize(520, 300);
    setCentralWidget(m_pages);
    addToolBar(new FilterBar(m_explorer));

    auto* below = new QTabWidget;
    below->setDocumentMode(true);
    below->addTab(m_filters, "Filters");
    below->addTab(m_details, "Details");
    auto* side = new QSplitter(Qt::Vertical);
    side->addWidget(m_sources);
    side->addWidget(below);
    side->setSizes({200, 480});
    m_sideDock = new QDockWidget("Sources");
    m_sideDock->setObjectName("side");
    m_sideDock->setWidget(side);
    m_sideDock->setFeatures({});
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    addDockWidget(Qt::LeftDockWidgetArea, m_sideDock);
    addDockWidget(Qt::BottomDockWidgetArea, m_problems);
    tabifyDockWidget(m_problems, m_rows);
    resizeDocks({m_sideDock}, {240}, Qt::Horizontal);
    statusBar()->addPermanentWidget(m_loader);
    m_loader->hide();
}

void MainWindow::connectParts() {
    const auto tell = [this](const QString& message) { statusBar()->showMessage(message); };
    connect(m_loader, &SourceLoader::status, this, tell);
    connect(&m_opener, &SourceOpener::status, this, tell);
    connect(&m_watcher, &SourceWatcher::status, this, tell);
    connect(&m_workspace, &WorkspaceKeeper::status, this, tell);
    connect(&m_exporter, &FigureExporter::status, this, tell);
    connect(&m_reporter, &ReportExporter::status, this, tell);
    connect(&m_reporter, &ReportExporter::failed, this, &MainWindow::showFailure);
    connect(m_rows, &RowsPanel::status, this, tell);
    connect(m_loader, &SourceLoader::failed, this, &MainWindow::showFailure);
    connect(&m_workspace, &WorkspaceKeeper::failed, this, &MainWindow::showFailure);
    connect(&m_exporter, &FigureExporter::failed, this, &MainWindow::showFailure);

    connect(&m_opener, &SourceOpener::opened, this, &MainWindow::showOpened);
    connect(&m_opener, &SourceOpener::workspaceChosen, &m_workspace, &WorkspaceKeeper::open);
    connect(&m_workspace, &WorkspaceKeeper::used, this, [this](const QString& path) {
        setWindowTitle(QFileInfo(path).completeBaseName() + "[*] – Ringside");
        setWindowModified(false);
        m_preferences.addRecentFiles({path});
        showViews();
    });
    connect(m_sources, &SourceList::chosen, this, &MainWindow::showSelectedSources);
    connect(m_sources, &SourceList::itemClicked, this, &MainWindow::showViews);
    connect(m_problems, &ProblemsPanel::mendRequested, &m_opener, &SourceOpener::reopen);
    connect(m_views, &ViewTabs::shownChanged, this, &MainWindow::followView);
    connect(m_rows, &QDockWidget::visibilityChanged, this, &MainWindow::followView);
    connect(m_views, &ViewTabs::exportRequested, this, &MainWindow::exportFigure);
    connect(m_views, &ViewTabs::tuningRequested, this, &MainWindow::saveTuning);
    connect(m_views, &ViewTabs::sweepRequested, this, &MainWindow::sweepLikeLog);
    connect(m_views, &ViewTabs::countsRequested, &m_opener, &SourceOpener::askForCounts);
    connect(m_views, &ViewTabs::mappingRequested, &m_opener, &SourceOpener::askForMapping);
    connect(&m_preferences, &Preferences::themeChanged, m_views, &ViewTabs::setTheme);
    connect(&m_preferences, &Preferences::themeChanged, m_sweep, &SweepPage::setTheme);
    // Later, since the entry that was chosen is replaced.
    connect(&m_preferences, &Preferences::recentFilesChanged, this, &MainWindow::showRecentFiles, Qt::QueuedConnection);
    connect(m_sweep, &SweepPage::runReady, this, [this](const QString& folder) {
        m_views->setDatasets({});
        open({folder});
    });
}

void MainWindow::showOpened(const std::vector<Source>& sources) {
    const std::size_t problems = problemsOf(sources).size();
    const std::size_t files = datasetsOf(sources).size();
    statusBar()->showMessage(QString::fromStdString(
        fmt::format("Opened {}.{}", countOf(files, "file"),
                    problems == 0 ? "" : fmt::format(" View > Problems has {}.", countOf(problems, "message")))));
    // After the selection's own, since these include the files that did not open.
    m_problems->showProblemsOf(sources);
    QStringList paths;
    for (const Source& source : sources) {
        if (const std::string& path = source.held.empty() ? source.path : source.link;
            !source.datasets.empty() && !path.empty()) {
            paths << QString::fromStdString(path);
        }
    }
    m_preferences.addRecentFiles(paths);
    if (files > 0) {
        m_views->showOpened();
        showViews();
    }
}

void MainWindow::showSelectedSources() {
    const std::vector<Source> selected = m_sources->selectedSources();
    m_views->setDatasets(datasetsOf(selected));
    m_problems->showProblemsOf(selected);
    m_details->describe(selected);
    m_sideDock->setVisible(m_sources->count() > 0);
    // A reload must not take the user away from a sweep.
    if (m_pages->currentWidget() != m_sweep) {
        showViews();
    }
}

void MainWindow::showViews() {
    m_pages->setCurrentWidget(m_views->count() > 0 ? static_cast<QWidget*>(m_views) : m_welcome);
}

void MainWindow::followView() {
    const ViewPage* page = m_views->currentPage();
    m_filters->setData(m_views->datasets(), page ? page->view().kind : std::nullopt);
    if (page != nullptr && !m_explorer.state().selection.empty() && !std::exchange(m_hasOfferedRows, true)) {
        m_rows->show();
        m_rows->raise();
        resizeDocks({m_rows}, {height() / 4}, Qt::Vertical);
    }
    m_rows->showRowsOf(page && m_rows->isVisible() ? &page->shown() : nullptr);
}

void MainWindow::withFigure(const std::function<void(const FigureInView&)>& use) {
    const ViewPage* page = m_views->currentPage();
    if (page && page->isVisible() && !page->shown().figure.chart().panels.empty()) {
        use({page->shown().analysis, page->zoom(), m_sources->selectedSources(), m_loader->overrides()});
    } else {
        statusBar()->showMessage("There is no figure to export.");
    }
}

void MainWindow::exportFigure() {
    withFigure([this](const FigureInView& shown) { m_exporter.askAndExport(shown, this); });
}

void MainWindow::exportReport() {
    std::vector<Source> sources = m_sources->selectedSources();
    if (datasetsOf(sources).empty()) {
        statusBar()->showMessage("There is nothing to report on.");
    } else {
        m_reporter.askAndExport(withFactsOfAll(std::move(sources), m_loader->overrides()), m_explorer.state(), this);
    }
}

void MainWindow::toggleBaseline() {
    if (const std::optional<Kind> kind = m_sources->toggleBaseline()) {
        if (const View* comparison = kind ? comparisonOf(*kind) : nullptr) {
            m_views->showView(viewKey(*comparison));
        }
    } else if (std::ranges::any_of(m_sources->selectedSources(), &Source::isBaseline)) {
        statusBar()->showMessage("Open another source of the same kind to compare it with the baseline.");
    }
}

void MainWindow::saveTuning() {
    m_exporter.askAndExportTuning(m_views->datasets(), m_explorer.state().specOf(viewOffering(Action::SaveTuningTable)),
                                  this);
}

void MainWindow::sweepLikeLog() {
    try {
        Messages notes;
        m_sweep->setPlan(
            planLikeLog(m_views->datasets(), m_explorer.state().specOf(viewOffering(Action::SweepTheseSizes)), notes));
        m_pages->setCurrentWidget(m_sweep);
        statusBar()->showMessage(QString::fromStdString(windowSentence(notes.back())));
    } catch (const Error& error) {
        showFailure("Sweep these sizes", error.what());
    }
}

void MainWindow::showFailure(const QString& path, const QString& cause) {
    statusBar()->showMessage(cause);
    m_problems->showProblemsOf(
        {{.problems = {{Message::Severity::Error, path.toStdString(), 0, cause.toStdString()}}}});
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Always a copy: after a move, a file manager would delete the original.
    if (SourceOpener::canOpen(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_opener.openContent(*event->mimeData());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (isWindowModified() && m_sources->count() > 0 &&
        QMessageBox::question(
            this, "Ringside",
            "The names, counts or mappings that you entered are not saved in a workspace. Quit without them?") !=
            QMessageBox::Yes) {
        event->ignore();
        return;
    }
    event->setAccepted(!m_sweep->isRunning() ||
                       QMessageBox::question(this, "Ringside",
                                             "A sweep is running. Stop it and quit? The finished points are kept.") ==
                           QMessageBox::Yes);
    m_preferences.saveLayout(*this);
}

} // namespace ringside
