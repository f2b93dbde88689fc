#pragma once

#include "core/read/open.h"

#include <QMainWindow>

class QStackedWidget;

namespace ringside {

class Figure;
class ProblemsPanel;
class SourceList;
class SourceLoader;
class SweepPage;
class ViewTabs;

/// Assembles the sources, the views, the problems and the sweep page.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `overrides` apply to all that is opened.
    explicit MainWindow(Overrides overrides = {});

    /// Returns at once; the views follow when the files are read.
    void open(const QStringList& paths);
    void openExamples();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    /// Returns the actions that the first screen offers.
    QList<QAction*> createActions();
    void chooseAndOpen(bool folder);
    void askForLink();
    void askForCounts();
    void askForMapping(const Dataset& plain);
    void chooseAndExport();
    void exportTo(const Figure& figure, const QString& path);
    void showOpened(const std::vector<Source>& sources);
    void showSelection();
    void showFailure(const QString& path, const QString& cause);

    SourceLoader* m_loader;
    QStackedWidget* m_pages;
    QWidget* m_welcome = nullptr;
    ViewTabs* m_views;
    SweepPage* m_sweep;
    SourceList* m_sources;
    QDockWidget* m_sourcesDock;
    ProblemsPanel* m_problems;
};

} // namespace ringside
