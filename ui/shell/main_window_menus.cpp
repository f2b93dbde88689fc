// The window's commands: its menus, its tool bar and their keys.

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/editor/edit_panel.h"
#include "ui/explore/panels/filter_bar.h"
#include "ui/explore/panels/filter_panel.h"
#include "ui/explore/panels/rows_panel.h"
#include "ui/explore/view_page.h"
#include "ui/navigation/page_list.h"
#include "ui/navigation/page_stack.h"
#include "ui/shell/command_palette.h"
#include "ui/shell/main_window.h"
#include "ui/shell/welcome_page.h"
#include "ui/shell/workbench.h"
#include "ui/sources/problems_panel.h"
#include "ui/sources/source_list.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QToolBar>
#include <QToolButton>

namespace ringside {

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                const std::function<void()>& run, const char* icon) {
    QAction* command =
        m_commands.emplace_back(menu->addAction(icon ? iconNamed(icon) : QIcon(), text, keys, this, run));
    command->setObjectName(name);
    command->setToolTip(keys.isEmpty()
                            ? command->iconText()
                            : QString("%1 (%2)").arg(command->iconText(), keys.toString(QKeySequence::NativeText)));
    return command;
}

QList<QAction*> MainWindow::commandsNamed(std::initializer_list<const char*> names) const {
    QList<QAction*> found;
    for (const char* name : names) {
        found << *std::ranges::find(m_commands, QString(name), &QAction::objectName);
    }
    return found;
}

void MainWindow::createFileMenu() {
    SourceList* sources = m_bench->sources;
    QMenu* file = menuBar()->addMenu("&File");
    addCommand(file, "open", "&Open…", QKeySequence::Open, [this] { m_opener.askForPaths(false); }, "file");
    addCommand(
        file, "openFolder", "Open fo&lder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] { m_opener.askForPaths(true); },
        "folder");
    addCommand(file, "examples", "Open e&xamples", {}, [this] { openExamples(); }, "chart");
    addCommand(file, "openLink", "Open lin&k…", Qt::CTRL | Qt::Key_L, [this] { m_opener.askForLink(); });
    addCommand(file, "paste", "Open from the clip&board", QKeySequence::Paste, [this] {
        if (const QMimeData* content = QGuiApplication::clipboard()->mimeData()) {
            m_opener.openContent(*content);
        }
    });
    m_recentMenu = file->addMenu("Open recen&t");
    addCommand(file, "newSweep", "&New sweep", QKeySequence::New, [this] { showSweep(true); }, "start");
    file->addSeparator();
    addCommand(file, "openAlone", "S&how this alone", {}, [sources] { sources->showCurrentAlone(); });
    addCommand(file, "baseline", "Use as basel&ine, on or off", Qt::CTRL | Qt::Key_B, [this] { toggleBaseline(); });
    addCommand(file, "rename", "Rena&me source…", Qt::Key_F2, [sources] { sources->renameCurrent(); });
    addCommand(file, "counts", "&GPU and rank counts…", Qt::CTRL | Qt::Key_G, [this] { m_opener.askForCounts(); });
    addCommand(file, "reload", "&Reload", Qt::Key_F5, [this] { m_watcher.reloadInUse(); });
    addCommand(file, "closeSources", "&Close selected sources", Qt::CTRL | Qt::Key_W,
               [sources] { sources->closeSelected(); });
    file->addSeparator();
    addCommand(file, "save", "&Save workspace", QKeySequence::Save, [this] { m_workspace.save(); }, "save");
    addCommand(file, "saveAs", "Save workspace &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S,
               [this] { m_workspace.saveAs(); });
    file->addSeparator();
    addCommand(file, "exportFigure", "&Export figure…", Qt::CTRL | Qt::Key_E, [this] { exportFigure(); }, "export");
    addCommand(file, "exportTable", "Ex&port table…", {}, [this] {
        withFigure([this](const FigureInView& /*shown*/, Pane& active) {
            m_exporter.askAndExportTable(*active.shown().analysis, this);
        });
    });
    addCommand(
        file, "exportReport", "Export report…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [this] { exportReport(); }, "report");
    file->addSeparator();
    addCommand(file, "quit", "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::createEditMenu() {
    QMenu* edit = menuBar()->addMenu("&Edit");
    QUndoStack& history = m_explorer.history();
    for (const auto& [name, action] :
         {std::pair{"undo", history.createUndoAction(edit)}, {"redo", history.createRedoAction(edit)}}) {
        action->setObjectName(name);
        action->setIcon(iconNamed(name));
        edit->addAction(m_commands.emplace_back(action));
    }
    commandsNamed({"undo"}).front()->setShortcut(QKeySequence::Undo);
    commandsNamed({"redo"}).front()->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addSeparator();
    addCommand(
        edit, "toEdits", "&Edit the figure", Qt::CTRL | Qt::Key_4, [this] { m_bench->goTo(m_bench->edits); }, "edit");
    addCommand(
        edit, "copyFigure", "C&opy figure", Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this] { withFigure([this](const FigureInView& shown, Pane& /*active*/) { m_exporter.copyImage(shown); }); },
        "copy");
    addCommand(edit, "copyCommand", "Copy as co&mmand", Qt::CTRL | Qt::SHIFT | Qt::Key_M, [this] {
        withFigure([this](const FigureInView& shown, Pane& /*active*/) { m_exporter.copyCommand(shown); });
    });
    edit->addSeparator();
    addCommand(edit, "keepSelection", "&Keep only the selection", Qt::CTRL | Qt::Key_Return,
               [this] { m_explorer.filterBySelection(true); });
    addCommand(edit, "excludeSelection", "&Leave out the selection", Qt::CTRL | Qt::Key_Delete,
               [this] { m_explorer.filterBySelection(false); });
    addCommand(edit, "clearSelection", "&Clear the selection", Qt::Key_Escape, [this] { m_explorer.select({}); });
    addCommand(edit, "resetFilters", "Reset the &filters", Qt::CTRL | Qt::Key_R, [this] { m_explorer.resetFilters(); });
    addCommand(edit, "resetView", "Reset this &view", Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] {
        const ViewPage* page = m_bench->pages->currentPage();
        if (const Pane* pane = page ? page->activePane() : nullptr) {
            m_explorer.change("reset", [key = viewKey(pane->view())](Exploration& state) {
                state.views[key] = {.slice = state.views[key].slice};
            });
        }
    });
}

void MainWindow::createViewMenu() {
    PageStack* pages = m_bench->pages;
    QMenu* view = menuBar()->addMenu("&View");
    const auto addPlace = [&](const char* name, const QString& text, const QKeySequence& keys,
                              const std::function<void()>& go, const char* icon = nullptr) {
        return addCommand(
            view, name, text, keys,
            [this, go] {
                showSweep(false);
                go();
            },
            icon);
    };
    addPlace(
        "toOverview", "&Overview", Qt::CTRL | Qt::Key_Home, [pages] { pages->showPage(PageStack::overviewKey); },
        "overview");
    addPlace("nextView", "&Next view", Qt::CTRL | Qt::Key_PageDown, [pages] { pages->step(1); });
    addPlace("previousView", "Pre&vious view", Qt::CTRL | Qt::Key_PageUp, [pages] { pages->step(-1); });
    addPlace(
        "newChart", "New c&hart of any columns", Qt::CTRL | Qt::SHIFT | Qt::Key_N, [pages] { pages->addChart(); },
        "chart");
    addPlace(
        "newBoard", "New &board with this view", Qt::CTRL | Qt::SHIFT | Qt::Key_B, [pages] { pages->addBoard(); },
        "board");
    view->addSeparator();
    addPlace(
        "explore", "Go to the f&igure", Qt::CTRL | Qt::Key_1, [pages] { pages->currentWidget()->setFocus(); }, "chart");
    for (const auto& [name, text, key, list] : {std::tuple<const char*, const char*, Qt::Key, QWidget*>{
                                                    "toSources", "Go to the &sources", Qt::Key_2, m_bench->sources},
                                                {"toViews", "Go to the vie&ws", Qt::Key_3, m_bench->pageList}}) {
        addPlace(name, text, Qt::CTRL | key, [this, target = list] {
            m_bench->left->show();
            target->setFocus();
        });
    }
    addPlace(
        "toFilters", "Go to the &filters", Qt::CTRL | Qt::Key_F, [this] { m_bench->goTo(m_bench->filters); }, "filter");
    view->addSeparator();
    for (const auto& [name, panel, keys, icon] :
         {std::tuple<const char*, QDockWidget*, QKeySequence, const char*>{"toggleRows", m_bench->rows,
                                                                           Qt::CTRL | Qt::Key_T, "plain"},
          {"toggleProblems", m_bench->problems, Qt::CTRL | Qt::Key_P, "caution"},
          {"toggleLeft", m_bench->left, Qt::Key_F9, "side-left"},
          {"toggleRight", m_bench->right, Qt::Key_F10, "side-right"}}) {
        QAction* toggle = m_commands.emplace_back(panel->toggleViewAction());
        toggle->setObjectName(name);
        toggle->setShortcut(keys);
        toggle->setIcon(iconNamed(icon));
        view->addAction(toggle);
        connect(toggle, &QAction::triggered, panel, &QWidget::raise);
    }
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

    addCommand(
        menuBar()->addMenu("&Help"), "commands", "&Commands and keys…", Qt::CTRL | Qt::Key_K,
        [this] { showCommands(); }, "search")
        ->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::Key_F1});
}

void MainWindow::createToolBar() {
    QToolBar* tools = addToolBar("Tools");
    tools->setObjectName("tools");
    tools->setMovable(false);
    // Each gets a button of its own, so that hiding it on the sweep page does not take its command from the menus.
    const auto addButton = [tools](QAction* command, const QString& text) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        if (!text.isEmpty()) {
            command->setIconText(text);
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
        return tools->addWidget(button);
    };
    auto* modes = new QActionGroup(this);
    for (const auto& [name, text] : {std::pair{"explore", "Explore"}, {"newSweep", "Sweep"}}) {
        QAction* mode = modes->addAction(commandsNamed({name}).front());
        mode->setCheckable(true);
        addButton(mode, text);
    }
    modes->actions().front()->setChecked(true);
    m_benchTools << tools->addSeparator();
    for (QAction* command : commandsNamed({"save", "undo", "redo"})) {
        m_benchTools << addButton(command, {});
    }
    m_benchTools << tools->addSeparator();
    auto* filters = new FilterBar(m_explorer);
    filters->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    filters->setMinimumHeight(fontMetrics().height() + 14);
    m_benchTools << tools->addWidget(filters);
    for (const auto& [name, text] : {std::pair{"toggleRows", "Rows"},
                                     {"toggleProblems", ""},
                                     {"exportReport", "Report"},
                                     {"commands", ""},
                                     {"toggleLeft", ""},
                                     {"toggleRight", ""}}) {
        m_benchTools << addButton(commandsNamed({name}).front(), text);
    }
}

void MainWindow::showCommands() {
    auto* pages = new QObject;
    QList<QAction*> commands;
    for (const PageEntry& entry : m_bench->pages->entries()) {
        connect(commands.emplace_back(new QAction(iconNamed(entry.icon), "View: " + menuText(entry.title), pages)),
                &QAction::triggered, this, [this, key = entry.key] {
                    m_bench->pages->showPage(key);
                    showSweep(false);
                });
    }
    auto* boards = new QMenu;
    if (ViewPage* page = m_bench->pages->currentPage()) {
        page->fillBoardMenu(*boards);
        for (QAction* action : boards->actions()) {
            action->setText(
                (m_explorer.state().boardOf(page->key()) ? "Add a view to this board: " : "Add to board: ") +
                action->text());
        }
    }
    auto* palette = new CommandPalette(commands + boards->actions() + m_commands, this);
    connect(palette, &QObject::destroyed, boards, &QObject::deleteLater);
    pages->setParent(palette);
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
