#pragma once

#include <QMainWindow>

class QBoxLayout;
class QStackedWidget;

namespace ringside {

class DetailsPanel;
class EditPanel;
class Explorer;
class FilterPanel;
class PageList;
class PageStack;
class ProblemsPanel;
class RowsPanel;
class SourceList;
class ViewRequests;

/// The pages amid their panels: sources and views on the left, filters and edits on the right, rows and problems
/// below. The sweep page takes its place as a whole.
class Workbench : public QMainWindow {
public:
    Workbench(Explorer& explorer, ViewRequests& requests);

    /// It shows while no source is open.
    void setWelcome(QWidget* welcome);
    /// The buttons above the lists of sources and of views.
    void addButtons(const QList<QAction*>& ofSources, const QList<QAction*>& ofViews);
    /// Shows the sources that are chosen in the list.
    void followSources();
    /// Brings the filters or the edits to the front, and gives them the keys.
    void goTo(QWidget* panel);

    SourceList* sources;
    PageStack* pages;
    PageList* pageList;
    FilterPanel* filters;
    EditPanel* edits;
    RowsPanel* rows;
    ProblemsPanel* problems;
    QDockWidget* left;
    QDockWidget* right;

private:
    void followPage() const;

    DetailsPanel* m_details;
    QStackedWidget* m_centre;
    QTabWidget* m_inspector;
    QBoxLayout* m_sourcesHeading;
    QBoxLayout* m_viewsHeading;
    bool m_hasSources = true;
};

} // namespace ringside
