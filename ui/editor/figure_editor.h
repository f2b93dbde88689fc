#pragma once

#include "ui/explore/view_requests.h"

class QMenu;

namespace ringside {

class Explorer;

/// Editing on the figure itself: its menu, its live legend, and typing over its texts.
class FigureEditor : public QObject {
public:
    FigureEditor(Explorer& explorer, ViewRequests& requests);

    /// These end the menu of every figure.
    void setCommands(const QList<QAction*>& commands) { m_commands = commands; }

private:
    void showMenu(Pane& pane, FigureView& figure, const Pointed& pointed);
    void offerForSpot(QMenu& menu, Pane& pane, FigureView& figure, const Spot& spot);
    void offerForMark(QMenu& menu, Pane& pane, std::size_t mark, const Pointed& pointed);
    void offerAnnotations(QMenu& menu, Pane& pane, std::size_t panel, Position place);
    void offerForFigure(QMenu& menu, Pane& pane);
    void toggleSeries(Pane& pane, FigureView& figure, const Spot& spot);
    void openSpot(Pane& pane, FigureView& figure, const Spot& spot);

    Explorer& m_explorer;
    ViewRequests& m_requests;
    QList<QAction*> m_commands;
    /// The step of undo that the last click on a legend made, which a second click takes back.
    int m_legendStep = -1;
};

} // namespace ringside
