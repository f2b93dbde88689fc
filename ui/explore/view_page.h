#pragma once

#include "core/workspace/source_choice.h"
#include "ui/common/background_job.h"
#include "ui/explore/pane.h"

class QMenu;

namespace ringside {

class AdviceBar;
class BoardView;
class Explorer;
class ViewControls;
class ViewRequests;

/// One view, or a board of them, under its controls. It follows the explorer, and analyses only while it is shown.
class ViewPage : public QWidget {
    Q_OBJECT

public:
    /// By `viewKey` or `boardKey`.
    ViewPage(std::string key, Explorer& explorer, ViewRequests& requests);

    /// `selected` has the datasets of what is selected in the list.
    void setData(std::vector<ListedSource> list, Datasets selected, Theme theme);
    /// Of all kinds: those of the pane's own sources, or else the selected ones.
    const Datasets& datasetsOf(const Pane& pane) { return dataOf(pane).datasets; }
    const std::string& key() const { return m_key; }
    const std::vector<Pane*>& panes() const { return m_panes; }
    /// The one that the controls and the panels are about. Null for a board with no panes.
    Pane* activePane() const { return m_active; }
    /// Offers the boards that the view can be added to, or for a board the views.
    void fillBoardMenu(QMenu& menu);

signals:
    /// It shows something else, or another pane is the active one.
    void updated();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct PaneData {
        SourceChoices sources;
        Datasets datasets;
        std::string failure;
    };

    const PaneData& dataOf(const Pane& pane);
    void drawFromSelected(const Pane& pane);
    Pane* createPane(const View& view);
    /// Passes on what the user does to the figure, which is the pane's own or the heading of its board.
    void forwardEditing(FigureView& figure, Pane* pane);
    void placePanes();
    void activate(Pane* pane);
    void refresh();
    void display(ShownPage shown, const PageInputs& inputs);
    void addToBoard(const View& view, const std::string& board);

    std::string m_key;
    Explorer& m_explorer;
    ViewRequests& m_requests;
    std::vector<ListedSource> m_list;
    Datasets m_selected;
    /// By the key of the pane. Choosing the sources anew would make other datasets, and so another analysis.
    std::map<std::string, PaneData> m_data;
    Theme m_theme = Theme::Light;
    std::optional<PageInputs> m_requested;
    PageInputs m_displayed;
    /// By the key of the pane.
    std::map<std::string, std::shared_ptr<SubjectCache>> m_caches;
    BackgroundJob m_job;

    std::vector<Pane*> m_panes;
    Pane* m_active = nullptr;
    ViewControls* m_controls;
    BoardView* m_board;
    AdviceBar* m_advice;
};

} // namespace ringside
