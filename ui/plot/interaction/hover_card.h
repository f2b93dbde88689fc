#pragma once

#include <QRectF>
#include <QStringList>

class QPainter;

namespace ringside {

/// A heading, then lines of "name\tvalue", beside the pointer and within the bounds.
void paintHoverCard(QPainter& painter, const QStringList& lines, QPointF pointer, const QRectF& bounds);

} // namespace ringside
