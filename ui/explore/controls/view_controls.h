#pragma once

#include <QWidget>

#include <functional>
#include <string>

class QComboBox;
class QMenu;
class QPushButton;
class QToolButton;

namespace ringside {

class AxesMenu;
class Explorer;
class OptionBar;
class Pane;
class ViewRequests;

/// The bar above a page: the slice and the options of its active pane, and what can be done with the page.
class ViewControls : public QWidget {
public:
    /// `fillBoardMenu` offers the views to add where the page is a board, and else the boards to add it to.
    ViewControls(const std::string& page, Explorer& explorer, ViewRequests& requests,
                 const std::function<void(QMenu&)>& fillBoardMenu);

    /// Null for a board with no panes.
    void follow(Pane* pane);
    AxesMenu& axes() { return *m_axes; }

private:
    QLayout* createButtons(const std::string& page, const std::function<void(QMenu&)>& fillBoardMenu);
    void chooseSlice(int slice);

    Explorer& m_explorer;
    ViewRequests& m_requests;
    bool m_isOfBoard;
    Pane* m_pane = nullptr;
    QComboBox* m_slices;
    AxesMenu* m_axes;
    OptionBar* m_options;
    QPushButton* m_tuning;
    QPushButton* m_sweep;
    QToolButton* m_resetZoom;
    QPushButton* m_export;
};

} // namespace ringside
