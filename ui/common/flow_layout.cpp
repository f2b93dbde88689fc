#include "ui/common/flow_layout.h"

#include <QWidget>

#include <utility>

namespace ringside {

FlowLayout::FlowLayout(QSize gaps) : m_gaps(gaps) {
    setContentsMargins({});
}

QList<QRect> FlowLayout::placesIn(const QRect& rect) const {
    QList<QRect> places;
    QPoint at = rect.topLeft();
    int rowHeight = 0;
    for (const QLayoutItem* item : m_items) {
        const QSize size = item->sizeHint().boundedTo({rect.width(), QWIDGETSIZE_MAX});
        if (at.x() > rect.left() && at.x() + size.width() > rect.right() + 1) {
            at = {rect.left(), at.y() + std::exchange(rowHeight, 0) + m_gaps.height()};
        }
        places.append(item->isEmpty() ? QRect() : QRect(at, size));
        at.rx() += item->isEmpty() ? 0 : size.width() + m_gaps.width();
        rowHeight = std::max(rowHeight, size.height());
    }
    return places;
}

int FlowLayout::heightForWidth(int width) const {
    QRect whole;
    for (const QRect& place : placesIn({0, 0, width, 0})) {
        whole |= place;
    }
    return whole.height();
}

void FlowLayout::setGeometry(const QRect& rect) {
    QLayout::setGeometry(rect);
    const QList<QRect> places = placesIn(rect);
    for (int at = 0; at < count(); ++at) {
        m_items[at]->setGeometry(places[at]);
    }
}

} // namespace ringside
