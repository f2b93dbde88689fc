#pragma once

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

class DetailsPanel;
class FilterPanel;
class ProblemsPanel;
class RowsPanel;
class SweepPage;
class WelcomePage;

/// Assembles the sources, the views, their panels and the sweep page. main_window_menus.cpp has its commands.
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
    QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run);
    /// Returns the commands that the first screen offers.
    QList<QAction*> createFileMenu();
    void createEditMenu();
    void createViewMenu();
    void showCommands();
    void showRecentFiles();
    /// Says so if no figure is in front.
    void withFigure(const std::function<void(const FigureInView&)>& use);
    void exportFigure();
    void exportReport();
    void toggleBaseline();
    void saveTuning();
    void sweepLikeLog();

    void placePanels();
    void connectParts();
    void showOpened(const std::vector<Source>& sources);
    void showSelectedSources();
    void showViews();
    void followView();
    void showFailure(const QString& path, const QString& cause);

    Preferences m_preferences;
    Explorer m_explorer;
    SourceLoader* m_loader;
    SourceList* m_sources;
    QStackedWidget* m_pages;
    ViewTabs* m_views;
    SweepPage* m_sweep;
    FilterPanel* m_filters;
    DetailsPanel* m_details;
    RowsPanel* m_rows;
    ProblemsPanel* m_problems;
    SourceOpener m_opener;
    SourceWatcher m_watcher;
    WorkspaceKeeper m_workspace;
    FigureExporter m_exporter;
    ReportExporter m_reporter;
    WelcomePage* m_welcome = nullptr;
    QDockWidget* m_sideDock = nullptr;
    QMenu* m_recentMenu = nullptr;
    QList<QAction*> m_commands;
    /// The rows open for the first selection. After that they stay as the user leaves them.
    bool m_hasOfferedRows = false;
};

} // namespace ringside
