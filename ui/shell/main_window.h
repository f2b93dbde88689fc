#pragma once

#include "ui/editor/figure_editor.h"
#include "ui/editor/figure_exporter.h"
#include "ui/editor/report_exporter.h"
#include "ui/explore/explorer.h"
#include "ui/shell/preferences.h"
#include "ui/shell/workspace_keeper.h"
#include "ui/sources/source_opener.h"
#include "ui/sources/source_watcher.h"

#include <QMainWindow>

class QStackedWidget;

namespace ringside {

class SweepPage;
class WelcomePage;
class Workbench;

/// Assembles the workbench and the sweep page, and connects their parts. main_window_menus.cpp has its commands.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `overrides` apply to all that is opened.
    explicit MainWindow(Overrides overrides = {});
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow() override;

    /// Returns at once; the views follow when the files are read.
    void open(const QStringList& paths) { m_opener.open(paths); }
    void openExamples() { m_opener.openExamples(); }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    /// `icon` is a name that `iconNamed` takes, or null.
    QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run, const char* icon = nullptr);
    QList<QAction*> commandsNamed(std::initializer_list<const char*> names) const;
    void createFileMenu();
    void createEditMenu();
    void createViewMenu();
    void createToolBar();
    void showCommands();
    void showRecentFiles();

    /// With the pane that is active. Says so if no figure is in front.
    void withFigure(const std::function<void(const FigureInView&, Pane&)>& use);
    void exportFigure();
    void exportReport();
    void toggleBaseline();
    void saveTuning();
    void sweepLikeLog();
    void connectParts();
    void showOpened(const std::vector<Source>& sources);
    /// The sweep page, or else the workbench.
    void showSweep(bool isSweep);
    void showFailure(const QString& path, const QString& cause);

    Preferences m_preferences;
    Explorer m_explorer;
    ViewRequests m_requests;
    SourceLoader* m_loader;
    Workbench* m_bench;
    SweepPage* m_sweep;
    QStackedWidget* m_modes;
    SourceOpener m_opener;
    SourceWatcher m_watcher;
    WorkspaceKeeper m_workspace;
    FigureEditor m_editor;
    FigureExporter m_exporter;
    ReportExporter m_reporter;

    WelcomePage* m_welcome = nullptr;
    QMenu* m_recentMenu = nullptr;
    QList<QAction*> m_commands;
    /// The entries of the tool bar that the sweep page has no use for.
    QList<QAction*> m_benchTools;
    /// The folder of a sweep that has just ended, which opens on its figure and not on an overview.
    std::string m_finishedRun;
};

} // namespace ringside
