#include "ui/workbench/main_window.h"

#include "core/data/error.h"
#include "ui/export/figure_file.h"
#include "ui/launcher/sweep_page.h"
#include "ui/workbench/counts_dialog.h"
#include "ui/workbench/link_dialog.h"
#include "ui/workbench/mapping_dialog.h"
#include "ui/workbench/problems_panel.h"
#include "ui/workbench/source_list.h"
#include "ui/workbench/source_loader.h"
#include "ui/workbench/view_page.h"
#include "ui/workbench/view_tabs.h"
#include "ui/workbench/welcome_page.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

namespace ringside {

MainWindow::MainWindow(Overrides overrides)
    : m_loader(new SourceLoader(std::move(overrides))), m_pages(new QStackedWidget), m_views(new ViewTabs),
      m_sweep(new SweepPage), m_sources(new SourceList), m_sourcesDock(new QDockWidget("Sources")),
      m_problems(new ProblemsPanel) {
    setWindowTitle("Ringside");
    setAcceptDrops(true);
    resize(1340, 760);
    m_welcome = new WelcomePage(createActions());
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_views);
    m_pages->addWidget(m_sweep);
    setCentralWidget(m_pages);
    m_sourcesDock->setWidget(m_sources);
    m_sourcesDock->setFeatures({});
    addDockWidget(Qt::LeftDockWidgetArea, m_sourcesDock);
    addDockWidget(Qt::BottomDockWidgetArea, m_problems);
    statusBar()->addPermanentWidget(m_loader);
    m_loader->hide();
    showSelection();

    connect(m_loader, &SourceLoader::opened, this, &MainWindow::showOpened);
    connect(m_loader, &SourceLoader::failed, this, &MainWindow::showFailure);
    connect(m_loader, &SourceLoader::status, this,
            [this](const QString& message) { statusBar()->showMessage(message); });
    connect(m_problems, &ProblemsPanel::mendRequested, m_loader, &SourceLoader::reopen);
    connect(m_views, &ViewTabs::mappingRequested, this, &MainWindow::askForMapping);
    connect(m_sources, &SourceList::chosen, this, &MainWindow::showSelection);
    connect(m_sources, &SourceList::itemClicked, this,
            [this] { m_pages->setCurrentWidget(m_views->count() > 0 ? m_views : m_welcome); });
    connect(m_views, &ViewTabs::exportRequested, this, &MainWindow::chooseAndExport);
    connect(m_sweep, &SweepPage::runReady, this, [this](const QString& folder) {
        m_views->setDatasets({});
        open({folder});
    });
}

QList<QAction*> MainWindow::createActions() {
    QMenu* file = menuBar()->addMenu("&File");
    const auto add = [this, file](const char* name, const QString& text, const QKeySequence& keys,
                                  const std::function<void()>& run) {
        QAction* action = file->addAction(text, keys, this, run);
        action->setObjectName(name);
        return action;
    };
    const QList<QAction*> starters{
        add("open", "&Open…", QKeySequence::Open, [this] { chooseAndOpen(false); }),
        add("openFolder", "Open fo&lder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] { chooseAndOpen(true); }),
        add("examples", "Open e&xamples", {}, [this] { openExamples(); }),
        add("newSweep", "&New sweep", QKeySequence::New, [this] { m_pages->setCurrentWidget(m_sweep); }),
    };
    add("openLink", "Open lin&k…", Qt::CTRL | Qt::Key_L, [this] { askForLink(); });
    add("paste", "Open from the clip&board", QKeySequence::Paste, [this] {
        if (const QMimeData* content = QGuiApplication::clipboard()->mimeData()) {
            m_loader->open(*content);
        }
    });
    file->addSeparator();
    QAction* counts = add("counts", "&GPU and rank counts…", Qt::CTRL | Qt::Key_G, [this] { askForCounts(); });
    add("exportFigure", "&Export figure…", Qt::CTRL | Qt::Key_E, [this] { chooseAndExport(); });
    add("closeSources", "&Close selected sources", Qt::CTRL | Qt::Key_W, [this] { m_sources->closeSelected(); });
    file->addSeparator();
    add("quit", "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });
    menuBar()->addMenu("&View")->addAction(m_problems->toggleViewAction());

    QToolBar* tools = addToolBar("Tools");
    tools->setMovable(false);
    tools->addActions(starters);
    tools->addSeparator();
    tools->addAction(counts);
    return starters;
}

void MainWindow::open(const QStringList& paths) {
    m_loader->open(paths);
}

void MainWindow::openExamples() {
    const QDir examples(QCoreApplication::applicationDirPath() + "/../share/ringside/examples");
    QStringList paths;
    for (const QFileInfo& entry : examples.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
        if (entry.fileName() != "README.md") {
            paths << entry.filePath();
        }
    }
    open(paths.isEmpty() ? QStringList{examples.path()} : paths);
}

void MainWindow::showOpened(const std::vector<Source>& sources) {
    const std::vector<Problem> problems = problemsOf(sources);
    const std::string remark =
        problems.empty() ? "" : fmt::format(" View > Problems has {}.", countOf(problems.size(), "message"));
    statusBar()->showMessage(
        QString::fromStdString(fmt::format("Opened {}.{}", countOf(datasetsOf(sources).size(), "file"), remark)));
    m_sources->add(sources);
    // After the selection's own, since these include the files that did not open.
    m_problems->showProblemsOf(sources);
}

void MainWindow::showSelection() {
    const std::vector<Source> selected = m_sources->selectedSources();
    m_views->setDatasets(datasetsOf(selected));
    m_problems->showProblemsOf(selected);
    m_sourcesDock->setVisible(m_sources->count() > 0);
    m_pages->setCurrentWidget(m_views->count() > 0 ? m_views : m_welcome);
}

void MainWindow::showFailure(const QString& path, const QString& cause) {
    statusBar()->showMessage(cause);
    m_problems->showProblemsOf(
        {{.problems = {{Problem::Severity::Error, path.toStdString(), 0, cause.toStdString()}}}});
}

void MainWindow::chooseAndOpen(bool folder) {
    auto* dialog = new QFileDialog(this, folder ? "Open folder" : "Open");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &MainWindow::open);
    dialog->open();
}

void MainWindow::askForLink() {
    auto* dialog = new LinkDialog(this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { open({QString::fromStdString(dialog->link())}); });
    dialog->open();
}

void MainWindow::askForCounts() {
    const std::vector<Source> sources = m_sources->selectedSources();
    const std::vector<StatedCount> counts = statedCounts(datasetsOf(sources));
    if (counts.empty()) {
        statusBar()->showMessage("No selected source has a count to enter.");
        return;
    }
    Overrides given = m_loader->overrides();
    for (const Source& source : sources) {
        given.insert(given.end(), source.facts.begin(), source.facts.end());
    }
    auto* dialog = new CountsDialog(counts, given, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, sources] { m_loader->reopen(sources, dialog->facts()); });
    dialog->open();
}

void MainWindow::askForMapping(const Dataset& plain) {
    auto* dialog = new MappingDialog(plain, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, path = plain.path] {
        Overrides facts = dialog->facts();
        for (Override& fact : facts) {
            fact = fact.forPath(path);
        }
        m_loader->reopen(m_sources->selectedSources(), facts);
    });
    dialog->open();
}

void MainWindow::chooseAndExport() {
    const ViewPage* page = m_views->currentPage();
    if (!m_views->isVisible() || !page || !page->figure()) {
        statusBar()->showMessage("There is no figure to export.");
        return;
    }
    auto* dialog = new QFileDialog(this, "Export figure");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({"PNG image (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"});
    dialog->setDefaultSuffix("png");
    dialog->selectFile(QString::fromStdString(page->viewName()));
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.left(3).toLower()); });
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, figure = *page->figure()](const QString& path) { exportTo(figure, path); });
    dialog->open();
}

void MainWindow::exportTo(const Figure& figure, const QString& path) {
    try {
        const std::function<void()> write = FigureFile{path.toStdString()}.paint(figure);
        (new BackgroundJob(this))
            ->start(
                [this, write, path](const std::stop_token& /*stop*/) {
                    write();
                    return [this, path] { statusBar()->showMessage("Exported " + path); };
                },
                [this, path](const QString& cause) { showFailure(path, cause); });
    } catch (const Error& error) {
        showFailure(path, error.what());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Always a copy: after a move, a file manager would delete the original.
    if (!SourceLoader::canOpen(*event->mimeData())) {
        return;
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_loader->open(*event->mimeData());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(!m_sweep->isRunning() ||
                       QMessageBox::question(this, "Ringside",
                                             "A sweep is running. Stop it and quit? The finished points are kept.") ==
                           QMessageBox::Yes);
}

} // namespace ringside
