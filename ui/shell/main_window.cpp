#include "ui/shell/main_window.h"

#include "core/base/error.h"
#include "core/report/provenance.h"
#include "core/tuning/plan_like_log.h"
#include "ui/common/window_wording.h"
#include "ui/editor/edit_panel.h"
#include "ui/explore/panels/filter_panel.h"
#include "ui/explore/panels/rows_panel.h"
#include "ui/explore/view_page.h"
#include "ui/launcher/sweep_page.h"
#include "ui/navigation/page_stack.h"
#include "ui/shell/welcome_page.h"
#include "ui/shell/workbench.h"
#include "ui/sources/problems_panel.h"
#include "ui/sources/source_list.h"
#include "ui/sources/source_loader.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>

#include <fmt/core.h>

namespace ringside {

namespace {

/// On X11 a text field would take Ctrl+E and Ctrl+K as Emacs does, and keep them from our commands.
class CommandKeys : public QObject {
public:
    explicit CommandKeys(QObject* owner) : QObject(owner) { QCoreApplication::instance()->installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        return key != nullptr && key->modifiers() == Qt::ControlModifier &&
               (key->key() == Qt::Key_E || key->key() == Qt::Key_K);
    }
};

} // namespace

MainWindow::MainWindow(Overrides overrides)
    : m_loader(new SourceLoader(std::move(overrides))), m_bench(new Workbench(m_explorer, m_requests)),
      m_sweep(new SweepPage), m_modes(new QStackedWidget), m_opener(*m_bench->sources, *m_loader),
      m_watcher(*m_bench->sources, *m_loader), m_workspace(*m_bench->sources, *m_loader, m_explorer, *m_bench->pages),
      m_editor(m_explorer, m_requests), m_exporter(m_explorer) {
    setWindowTitle("Ringside[*]");
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    // The desktop needs some room for the title bar.
    resize(QSize(1340, 760).boundedTo(screen()->availableSize().expandedTo({1366, 768}) - QSize(0, 40)));
    m_modes->addWidget(m_bench);
    m_modes->addWidget(m_sweep);
    setCentralWidget(m_modes);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(m_loader);
    m_loader->hide();

    new CommandKeys(this);
    createFileMenu();
    createEditMenu();
    createViewMenu();
    createToolBar();
    m_bench->setWelcome(m_welcome = new WelcomePage(commandsNamed({"open", "openFolder", "examples", "newSweep"})));
    m_bench->addButtons(commandsNamed({"open", "openFolder"}), commandsNamed({"newChart", "newBoard"}));
    m_bench->sources->addActions(
        commandsNamed({"openAlone", "baseline", "rename", "counts", "reload", "closeSources"}));
    m_editor.setCommands(commandsNamed({"toEdits", "copyFigure", "copyCommand", "exportFigure"}));
    connectParts();

    m_preferences.setAppearance(m_preferences.appearance());
    m_preferences.restoreLayout(*this, *m_bench);
    m_watcher.setEnabled(m_preferences.reloadsChanges());
    m_bench->rows->hide();
    showRecentFiles();
    m_bench->followSources();
}

MainWindow::~MainWindow() {
    // The widgets outlive the members that their last signals would reach.
    for (QWidget* part : findChildren<QWidget*>()) {
        part->blockSignals(true);
    }
}

void MainWindow::connectParts() {
    const auto tell = [this](const QString& message) { statusBar()->showMessage(message); };
    connect(m_loader, &SourceLoader::status, this, tell);
    connect(&m_requests, &ViewRequests::status, this, tell);
    connect(&m_opener, &SourceOpener::status, this, tell);
    connect(&m_watcher, &SourceWatcher::status, this, tell);
    connect(&m_workspace, &WorkspaceKeeper::status, this, tell);
    connect(&m_exporter, &FigureExporter::status, this, tell);
    connect(&m_reporter, &ReportExporter::status, this, tell);
    connect(&m_reporter, &ReportExporter::failed, this, &MainWindow::showFailure);
    connect(m_bench->rows, &RowsPanel::status, this, tell);
    connect(m_bench->edits, &EditPanel::status, this, tell);
    connect(m_bench->edits, &EditPanel::failed, this, &MainWindow::showFailure);
    connect(m_loader, &SourceLoader::failed, this, &MainWindow::showFailure);
    connect(&m_workspace, &WorkspaceKeeper::failed, this, &MainWindow::showFailure);
    connect(&m_exporter, &FigureExporter::failed, this, &MainWindow::showFailure);

    connect(&m_opener, &SourceOpener::opened, this, &MainWindow::showOpened);
    connect(&m_opener, &SourceOpener::workspaceChosen, &m_workspace, &WorkspaceKeeper::open);
    connect(&m_workspace, &WorkspaceKeeper::used, this, [this](const QString& path) {
        setWindowTitle(QFileInfo(path).completeBaseName() + "[*] – Ringside");
        setWindowModified(false);
        m_preferences.addRecentFiles({path});
        showSweep(false);
    });
    connect(m_bench->sources, &QTreeWidget::itemClicked, this, [this, tell] {
        if (m_explorer.state().boardOf(m_bench->pages->currentKey()) != nullptr) {
            tell("Each view of a board keeps its own sources. Right-click a view to draw it from the selected ones.");
        }
    });
    connect(m_bench->problems, &ProblemsPanel::mendRequested, &m_opener, &SourceOpener::reopen);

    connect(&m_requests, &ViewRequests::exportRequested, this, &MainWindow::exportFigure);
    connect(&m_requests, &ViewRequests::tuningRequested, this, &MainWindow::saveTuning);
    connect(&m_requests, &ViewRequests::sweepRequested, this, &MainWindow::sweepLikeLog);
    connect(&m_requests, &ViewRequests::countsRequested, &m_opener, &SourceOpener::askForCounts);
    connect(&m_requests, &ViewRequests::mappingRequested, &m_opener, &SourceOpener::askForMapping);

    connect(&m_preferences, &Preferences::themeChanged, m_bench->pages, &PageStack::setTheme);
    connect(&m_preferences, &Preferences::themeChanged, m_sweep, &SweepPage::setTheme);
    // Later, since the entry that was chosen is replaced.
    connect(&m_preferences, &Preferences::recentFilesChanged, this, &MainWindow::showRecentFiles, Qt::QueuedConnection);
    connect(m_sweep, &SweepPage::runReady, this, [this](const QString& folder) {
        m_finishedRun = folder.toStdString();
        open({folder});
    });
}

void MainWindow::showOpened(const std::vector<Source>& sources) {
    const std::size_t problems = problemsOf(sources).size();
    const std::size_t files = datasetsOf(sources).size();
    statusBar()->showMessage(QString::fromStdString(
        fmt::format("Opened {}.{}", countOf(files, "file"),
                    problems == 0 ? "" : fmt::format(" View > Problems has {}.", countOf(problems, "message")))));
    const auto isFolder = [this](const Source& source) {
        return source.path != m_finishedRun &&
               (source.datasets.size() > 1 || QFileInfo(QString::fromStdString(source.path)).isDir());
    };
    if (files > 0) {
        m_bench->pages->showOpened(files > 1 || std::ranges::any_of(sources, isFolder));
        m_finishedRun.clear();
    }
    showSweep(false);
    // After the selection's own, since these include the files that did not open.
    const bool anyFailed = std::ranges::any_of(sources, [](const Source& source) { return source.datasets.empty(); });
    m_bench->problems->showProblemsOf(sources, anyFailed || m_bench->pages->currentKey() != PageStack::overviewKey);
    QStringList paths;
    for (const Source& source : sources) {
        if (const std::string& path = source.held.empty() ? source.path : source.link;
            !source.datasets.empty() && !path.empty()) {
            paths << QString::fromStdString(path);
        }
    }
    m_preferences.addRecentFiles(paths);
}

void MainWindow::showSweep(bool isSweep) {
    m_modes->setCurrentWidget(isSweep ? static_cast<QWidget*>(m_sweep) : m_bench);
    commandsNamed({isSweep ? "newSweep" : "explore"}).front()->setChecked(true);
    for (QAction* tool : m_benchTools) {
        tool->setVisible(!isSweep);
    }
}

void MainWindow::withFigure(const std::function<void(const FigureInView&, Pane&)>& use) {
    const ViewPage* page = m_bench->pages->currentPage();
    const auto isDrawn = [](const Pane* pane) { return !pane->figure().chart().panels.empty(); };
    if (!page || !page->isVisible() || !page->activePane() || !std::ranges::all_of(page->panes(), isDrawn)) {
        statusBar()->showMessage(page && page->panes().size() > 1 ? "A view of this board has nothing to draw."
                                                                  : "There is no figure to export.");
        return;
    }
    FigureInView shown{page->key(),
                       {},
                       shownSources(m_bench->sources->entries()),
                       m_loader->overrides(),
                       [this](const PageSetup& setup) { return m_workspace.pathIfSaved(setup); }};
    for (const Pane* pane : page->panes()) {
        shown.panes.emplace_back(pane->view(), pane->shown().analysis);
    }
    use(shown, *page->activePane());
}

void MainWindow::exportFigure() {
    withFigure([this](const FigureInView& shown, Pane& active) { m_exporter.askAndExport(shown, active); });
}

void MainWindow::exportReport() {
    const std::vector<ListedSource>& list = m_bench->sources->entries();
    if (m_bench->pages->entries().empty()) {
        statusBar()->showMessage("There is nothing to report on.");
    } else {
        m_reporter.askAndExport(withFactsOfAll(list, m_loader->overrides()), m_explorer.state(), this);
    }
}

void MainWindow::toggleBaseline() {
    if (const std::optional<Kind> kind = m_bench->sources->toggleBaseline()) {
        if (const View* comparison = comparisonOf(*kind)) {
            m_bench->pages->showPage(viewKey(*comparison));
        }
    } else if (std::ranges::any_of(m_bench->pages->datasets(), &Dataset::isBaseline)) {
        statusBar()->showMessage("Open another source of the same kind to compare it with the baseline.");
    }
}

void MainWindow::saveTuning() {
    m_exporter.askAndExportTuning(m_bench->pages->datasets(),
                                  m_explorer.state().specOf(viewOffering(Action::SaveTuningTable)), this);
}

void MainWindow::sweepLikeLog() {
    try {
        Messages notes;
        m_sweep->setPlan(planLikeLog(m_bench->pages->datasets(),
                                     m_explorer.state().specOf(viewOffering(Action::SweepTheseSizes)), notes));
        showSweep(true);
        statusBar()->showMessage(QString::fromStdString(windowSentence(notes.back())));
    } catch (const Error& error) {
        showFailure("Sweep these sizes", error.what());
    }
}

void MainWindow::showFailure(const QString& path, const QString& cause) {
    statusBar()->showMessage(cause);
    m_bench->problems->showFailure({Message::Severity::Error, path.toStdString(), 0, cause.toStdString()});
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
    if (isWindowModified() && !m_bench->sources->isEmpty() &&
        QMessageBox::question(this, "Ringside",
                              "Your edits, boards, names or counts are not saved in a workspace. Quit without them?") !=
            QMessageBox::Yes) {
        event->ignore();
        return;
    }
    event->setAccepted(!m_sweep->isRunning() ||
                       QMessageBox::question(this, "Ringside",
                                             "A sweep is running. Stop it and quit? The finished points are kept.") ==
                           QMessageBox::Yes);
    m_preferences.saveLayout(*this, *m_bench);
}

} // namespace ringside
