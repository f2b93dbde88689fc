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
    // A figure's own least height allows for notes and a legend, which it mostly lacks on a board.
    constexpr int spared = 50;
    const QRectF room = m_heading->figure().roomForOthers({static_cast<double>(width), ample});
    const std::size_t columns = boardColumns(m_panes.size(), room.width(), m_columns);
    int rowHeight = 0;
    for (const Pane* pane : m_panes) {
        rowHeight = std::max(
            rowHeight, pane->heightForWidth(static_cast<int>(room.width() / static_cast<double>(columns))) - spared);
    }
    return static_cast<int>(ample - room.height()) +
           rowHeight * static_cast<int>((m_panes.size() + columns - 1) / columns);
}

void BoardView::resizeEvent(QResizeEvent* /*event*/) {
    placePanes();
}

void BoardView::placePanes() {
    const QRect room = m_panes.empty() ? QRect() : m_heading->figure().roomForOthers(size()).toRect();
    m_heading->setGeometry(rect());
    m_heading->setVisible(m_panes.size() != 1 || room != rect());
    m_frame->setVisible(m_panes.size() > 1);
    const auto count = static_cast<int>(m_panes.size());
    const auto columns = static_cast<int>(boardColumns(m_panes.size(), room.width(), m_columns));
    const int rows = (count + columns - 1) / columns;
    for (int at = 0; at < count; ++at) {
        const auto corner = [&](int column, int row) {
            return room.topLeft() + QPoint(room.width() * column / columns, room.height() * row / rows);
        };
        const QRect cell(corner(at % columns, at / columns), corner(at % columns + 1, at / columns + 1) - QPoint(1, 1));
        m_panes[at]->setGeometry(cell);
        if (m_panes[at] == m_active) {
            m_frame->setGeometry(cell.adjusted(4, 4, -4, -4));
        }
    }
    m_frame->raise();
}

} // namespace ringside
