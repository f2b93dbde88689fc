#include "ui/workbench/main_window.h"

#include "core/data/error.h"
#include "ui/export/figure_file.h"
#include "ui/launcher/sweep_page.h"
#include "ui/workbench/problems_panel.h"
#include "ui/workbench/source_list.h"
#include "ui/workbench/view_page.h"
#include "ui/workbench/view_tabs.h"
#include "ui/workbench/welcome_page.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace ringside {
namespace {

QStringList localPaths(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(Overrides overrides)
    : m_overrides(std::move(overrides)), m_pages(new QStackedWidget), m_views(new ViewTabs), m_sweep(new SweepPage),
      m_sources(new SourceList), m_sourcesDock(new QDockWidget("Sources")), m_problems(new ProblemsPanel),
      m_loading(new QWidget) {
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
    createLoadingIndicator();
    showSelection();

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
    file->addSeparator();
    add("exportFigure", "&Export figure…", Qt::CTRL | Qt::Key_E, [this] { chooseAndExport(); });
    add("closeSources", "&Close selected sources", Qt::CTRL | Qt::Key_W, [this] { m_sources->closeSelected(); });
    file->addSeparator();
    add("quit", "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });
    menuBar()->addMenu("&View")->addAction(m_problems->toggleViewAction());

    QToolBar* tools = addToolBar("Tools");
    tools->setMovable(false);
    tools->addActions(starters);
    return starters;
}

void MainWindow::createLoadingIndicator() {
    auto* busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setMaximumSize(160, 14);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelLoading");
    cancel->setText("Cancel loading");
    auto* layout = new QHBoxLayout(m_loading);
    layout->setContentsMargins({});
    layout->addWidget(busy);
    layout->addWidget(cancel);
    statusBar()->addPermanentWidget(m_loading);
    m_loading->hide();
    connect(cancel, &QToolButton::clicked, this, [this] {
        while (!m_openings.isEmpty()) {
            endOpening(m_openings.front());
        }
        statusBar()->showMessage("Loading was cancelled.");
    });
}

void MainWindow::open(const QStringList& paths) {
    if (paths.isEmpty()) {
        return;
    }
    Names absolute;
    for (const QString& path : paths) {
        absolute.push_back(QDir(path).absolutePath().toStdString());
    }
    auto* job = m_openings.emplace_back(new BackgroundJob(this));
    m_loading->show();
    statusBar()->showMessage(
        QString("Loading %1…").arg(paths.size() == 1 ? paths.front() : QString("%1 sources").arg(paths.size())));
    job->start(
        [this, job, absolute, overrides = m_overrides](const std::stop_token& stop) {
            return [this, job, sources = openPaths(absolute, overrides, stop)] {
                endOpening(job);
                showOpened(sources);
            };
        },
        [this, job, paths](const QString& cause) {
            endOpening(job);
            showFailure(paths.front(), cause);
        });
}

void MainWindow::endOpening(BackgroundJob* job) {
    job->cancel();
    job->deleteLater();
    m_openings.removeOne(job);
    m_loading->setVisible(!m_openings.isEmpty());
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
    m_problems->setProblems(problems);
}

void MainWindow::showSelection() {
    const std::vector<Source> selected = m_sources->selectedSources();
    m_views->setDatasets(datasetsOf(selected));
    m_problems->setProblems(problemsOf(selected));
    m_sourcesDock->setVisible(m_sources->count() > 0);
    m_pages->setCurrentWidget(m_views->count() > 0 ? m_views : m_welcome);
}

void MainWindow::showFailure(const QString& path, const QString& cause) {
    statusBar()->showMessage(cause);
    m_problems->setProblems({{Problem::Severity::Error, path.toStdString(), 0, cause.toStdString()}});
}

void MainWindow::chooseAndOpen(bool folder) {
    auto* dialog = new QFileDialog(this, folder ? "Open folder" : "Open");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &MainWindow::open);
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
    if (localPaths(*event->mimeData()).isEmpty()) {
        return;
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(localPaths(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(!m_sweep->isRunning() ||
                       QMessageBox::question(this, "Ringside",
                                             "A sweep is running. Stop it and quit? The finished points are kept.") ==
                           QMessageBox::Yes);
}

} // namespace ringside
