#pragma once

#include "ui/explore/pane.h"

class QFrame;

namespace ringside {

/// Holds the panes of a page: one that fills it, or those of a board in a grid within its title and legend.
class BoardView : public QWidget {
public:
    BoardView();

    FigureView& heading() { return *m_heading; }
    /// It becomes their parent. 0 columns are as many as suit the width.
    void arrange(const std::vector<Pane*>& panes, std::size_t columns);
    /// Frames the pane that the controls are about, where there are several.
    void markActive(const Pane* pane);
    int heightForWidth(int width) const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    std::vector<QRectF> leastCells(double width) const;
    void placePanes();

    FigureView* m_heading;
    QFrame* m_frame;
    std::vector<Pane*> m_panes;
    std::size_t m_columns = 0;
    const Pane* m_active = nullptr;
};

} // namespace ringside
