// The window's commands: its menus, its tool bar and their keys.

#include "ui/common/widgets.h"
#include "ui/explore/filter_panel.h"
#include "ui/explore/rows_panel.h"
#include "ui/explore/view_page.h"
#include "ui/explore/view_tabs.h"
#include "ui/launcher/sweep_page.h"
#include "ui/shell/command_palette.h"
#include "ui/shell/main_window.h"
#include "ui/shell/welcome_page.h"
#include "ui/sources/problems_panel.h"
#include "ui/sources/source_list.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QStackedWidget>
#include <QToolBar>

namespace ringside {

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                const std::function<void()>& run) {
    QAction* command = m_commands.emplace_back(menu->addAction(text, keys, this, run));
    command->setObjectName(name);
    return command;
}

QList<QAction*> MainWindow::createFileMenu() {
    QMenu* file = menuBar()->addMenu("&File");
    const QList<QAction*> starters{
        addCommand(file, "open", "&Open…", QKeySequence::Open, [this] { m_opener.askForPaths(false); }),
        addCommand(file, "openFolder", "Open fo&lder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                   [this] { m_opener.askForPaths(true); }),
        addCommand(file, "examples", "Open e&xamples", {}, [this] { openExamples(); }),
        addCommand(file, "newSweep", "&New sweep", QKeySequence::New, [this] { m_pages->setCurrentWidget(m_sweep); }),
    };
    addCommand(file, "openLink", "Open lin&k…", Qt::CTRL | Qt::Key_L, [this] { m_opener.askForLink(); });
    addCommand(file, "paste", "Open from the clip&board", QKeySequence::Paste, [this] {
        if (const QMimeData* content = QGuiApplication::clipboard()->mimeData()) {
            m_opener.openContent(*content);
        }
    });
    m_recentMenu = file->addMenu("Open recen&t");
    file->addSeparator();
    m_sources->addActions({
        addCommand(file, "reload", "&Reload", Qt::Key_F5, [this] { m_watcher.reloadSelected(); }),
        addCommand(file, "rename", "Rena&me source…", Qt::Key_F2, [this] { m_sources->renameCurrent(); }),
        addCommand(file, "baseline", "Use as basel&ine, or stop", Qt::CTRL | Qt::Key_B, [this] { toggleBaseline(); }),
        addCommand(file, "counts", "&GPU and rank counts…", Qt::CTRL | Qt::Key_G, [this] { m_opener.askForCounts(); }),
        addCommand(file, "closeSources", "&Close selected sources", Qt::CTRL | Qt::Key_W,
                   [this] { m_sources->closeSelected(); }),
    });
    file->addSeparator();
    addCommand(file, "save", "&Save workspace", QKeySequence::Save, [this] { m_workspace.save(); });
    addCommand(file, "saveAs", "Save workspace &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S,
               [this] { m_workspace.saveAs(); });
    file->addSeparator();
    addCommand(file, "exportFigure", "&Export figure…", Qt::CTRL | Qt::Key_E, [this] { exportFigure(); });
    addCommand(file, "exportTable", "Ex&port table…", {}, [this] {
        withFigure([this](const FigureInView& shown) { m_exporter.askAndExportTable(shown, this); });
    });
    addCommand(file, "exportReport", "Export report…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [this] { exportReport(); });
    file->addSeparator();
    addCommand(file, "quit", "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });

    QToolBar* tools = addToolBar("Tools");
    tools->setObjectName("tools");
    tools->setMovable(false);
    tools->addActions({starters[0], starters[1], starters[3]});
    return starters;
}

void MainWindow::createEditMenu() {
    QMenu* edit = menuBar()->addMenu("&Edit");
    QUndoStack& history = m_explorer.history();
    QAction* undo = m_commands.emplace_back(history.createUndoAction(edit));
    QAction* redo = m_commands.emplace_back(history.createRedoAction(edit));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addActions({undo, redo});
    edit->addSeparator();
    addCommand(edit, "copyFigure", "C&opy figure", Qt::CTRL | Qt::SHIFT | Qt::Key_C,
               [this] { withFigure([this](const FigureInView& shown) { m_exporter.copyImage(shown); }); });
    addCommand(edit, "copyCommand", "Copy as co&mmand", Qt::CTRL | Qt::SHIFT | Qt::Key_M,
               [this] { withFigure([this](const FigureInView& shown) { m_exporter.copyCommand(shown); }); });
    edit->addSeparator();
    addCommand(edit, "keepSelection", "&Keep only the selection", Qt::CTRL | Qt::Key_Return,
               [this] { m_explorer.filterBySelection(true); });
    addCommand(edit, "excludeSelection", "&Leave out the selection", Qt::CTRL | Qt::Key_Delete,
               [this] { m_explorer.filterBySelection(false); });
    addCommand(edit, "clearSelection", "&Clear the selection", Qt::Key_Escape, [this] { m_explorer.select({}); });
    addCommand(edit, "resetFilters", "Reset the &filters", Qt::CTRL | Qt::Key_R, [this] { m_explorer.resetFilters(); });
    addCommand(edit, "resetView", "Reset this &view", Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] {
        if (const ViewPage* page = m_views->currentPage()) {
            m_explorer.change("reset", [page](Exploration& state) { state.views.erase(viewKey(page->view())); });
        }
    });
}

void MainWindow::createViewMenu() {
    QMenu* view = menuBar()->addMenu("&View");
    const auto step = [this](int tabs) {
        m_views->setCurrentIndex((m_views->currentIndex() + tabs + m_views->count()) % std::max(m_views->count(), 1));
    };
    addCommand(view, "nextView", "&Next view", Qt::CTRL | Qt::Key_PageDown, [step] { step(1); });
    addCommand(view, "previousView", "Pre&vious view", Qt::CTRL | Qt::Key_PageUp, [step] { step(-1); });
    addCommand(view, "toFigure", "Go to the f&igure", Qt::CTRL | Qt::Key_1, [this] {
        showViews();
        if (QWidget* page = m_views->currentWidget()) {
            page->setFocus();
        }
    });
    addCommand(view, "toSources", "Go to the &sources", Qt::CTRL | Qt::Key_2, [this] { m_sources->setFocus(); });
    addCommand(view, "toFilters", "Go to the &filters", Qt::CTRL | Qt::Key_F, [this] { m_filters->setFocus(); });
    view->addSeparator();
    m_rows->toggleViewAction()->setShortcut(Qt::CTRL | Qt::Key_T);
    m_problems->toggleViewAction()->setShortcut(Qt::CTRL | Qt::Key_P);
    for (QDockWidget* panel : std::initializer_list<QDockWidget*>{m_rows, m_problems}) {
        view->addAction(m_commands.emplace_back(panel->toggleViewAction()));
        connect(panel->toggleViewAction(), &QAction::triggered, panel, &QWidget::raise);
    }
    findChild<QToolBar*>("tools")->addAction(m_rows->toggleViewAction());
    view->addSeparator();
    auto* appearances = new QActionGroup(this);
    appearances->setObjectName("appearances");
    for (const auto& [name, text] :
         {std::pair{"system", "Theme of the &desktop"}, {"light", "&Light theme"}, {"dark", "Dar&k theme"}}) {
        QAction* choice = appearances->addAction(
            addCommand(view, name, text, {}, [this, chosen = name] { m_preferences.setAppearance(chosen); }));
        choice->setCheckable(true);
        choice->setChecked(m_preferences.appearance() == name);
    }
    view->addSeparator();
    QAction* watching = addCommand(view, "watch", "Reload files that &change", {}, [this] {
        m_preferences.setReloadsChanges(!m_preferences.reloadsChanges());
        m_watcher.setEnabled(m_preferences.reloadsChanges());
    });
    watching->setCheckable(true);
    watching->setChecked(m_preferences.reloadsChanges());
    addCommand(menuBar()->addMenu("&Help"), "commands", "&Commands and keys…", {}, [this] {
        showCommands();
    })->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::Key_F1});
}

void MainWindow::showCommands() {
    auto* views = new QObject;
    QList<QAction*> commands;
    for (int tab = 0; tab < m_views->count(); ++tab) {
        connect(commands.emplace_back(new QAction("View: " + m_views->tabText(tab), views)), &QAction::triggered, this,
                [this, tab] {
                    m_views->setCurrentIndex(tab);
                    showViews();
                });
    }
    auto* palette = new CommandPalette(commands + m_commands, this);
    views->setParent(palette);
    palette->open();
}

void MainWindow::showRecentFiles() {
    m_recentMenu->clear();
    for (const QString& path : m_preferences.recentFiles()) {
        m_recentMenu->addAction(menuText(path.toStdString()), this, [this, path] { open({path}); });
    }
    m_welcome->setRecentFiles(m_recentMenu->actions());
    m_recentMenu->setEnabled(!m_recentMenu->isEmpty());
    m_recentMenu->addSeparator();
    m_recentMenu->addAction("&Forget these", &m_preferences, &Preferences::clearRecentFiles);
}

} // namespace ringside
