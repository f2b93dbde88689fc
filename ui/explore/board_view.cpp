#include "ui/explore/board_view.h"

#include "ui/plot/board_figure.h"

#include <QFrame>

namespace ringside {

BoardView::BoardView() : m_heading(new FigureView(this)), m_frame(new QFrame(this)) {
    m_heading->setObjectName("boardHeading");
    m_heading->setFocusPolicy(Qt::NoFocus);
    m_frame->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_frame->setStyleSheet("border: 1px solid palette(link); border-radius: 6px;");
    m_frame->hide();
}

void BoardView::arrange(const std::vector<Pane*>& panes, std::size_t columns) {
    const bool areOthers = panes != m_panes;
    m_panes = panes;
    m_columns = columns;
    for (std::size_t at = 0; areOthers && at < panes.size(); ++at) {
        if (panes[at]->parent() != this) {
            panes[at]->setParent(this);
            panes[at]->show();
        }
        if (at > 0) {
            setTabOrder(panes[at - 1], panes[at]);
        }
    }
    updateGeometry();
    placePanes();
}

void BoardView::markActive(const Pane* pane) {
    m_active = pane;
    placePanes();
}

int BoardView::heightForWidth(int width) const {
    if (m_panes.size() < 2) {
        return m_panes.empty() ? 0 : m_panes.front()->heightForWidth(width);
    }
    constexpr double ample = 2000;
    const QRectF room = m_heading->figure().roomForOthers({static_cast<double>(width), ample});
    return static_cast<int>(ample - room.height() + bottomOf(leastCells(room.width())));
}

std::vector<QRectF> BoardView::leastCells(double width) const {
    // A figure's own least height allows for notes and a legend, which it mostly lacks on a board.
    constexpr int spared = 50;
    const std::size_t columns = boardColumns(m_panes.size(), width, m_columns);
    const double cellWidth = width / static_cast<double>(columns);
    std::vector<double> heights(m_panes.size());
    std::ranges::transform(m_panes, heights.begin(), [cellWidth](const Pane* pane) {
        return pane->heightForWidth(static_cast<int>(cellWidth)) - spared;
    });
    return boardCells(heights, columns, cellWidth);
}

void BoardView::resizeEvent(QResizeEvent* /*event*/) {
    placePanes();
}

void BoardView::placePanes() {
    const QRect room = m_panes.empty() ? QRect() : m_heading->figure().roomForOthers(size()).toRect();
    m_heading->setGeometry(rect());
    m_heading->setVisible(m_panes.size() != 1 || room != rect());
    m_frame->setVisible(m_panes.size() > 1);
    const std::vector<QRectF> least = leastCells(room.width());
    for (std::size_t at = 0; at < least.size(); ++at) {
        const QRect cell = QTransform::fromScale(1, room.height() / bottomOf(least))
                               .mapRect(least[at])
                               .toRect()
                               .translated(room.topLeft());
        m_panes[at]->setGeometry(cell);
        if (m_panes[at] == m_active) {
            m_frame->setGeometry(cell.adjusted(4, 4, -4, -4));
        }
    }
    m_frame->raise();
}

} // namespace ringside
