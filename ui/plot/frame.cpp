#include "ui/plot/frame.h"

#include <QLineF>

#include <algorithm>

namespace ringside {
namespace {

/// Narrows the part of a segment, as fractions of its length, to where one coordinate is in bounds.
void narrow(Range& inside, double start, double change, Range bounds) {
    if (change == 0) {
        if (!bounds.contains(start)) {
            inside = {1, 0};
        }
        return;
    }
    const double atLow = (bounds.low - start) / change;
    const double atHigh = (bounds.high - start) / change;
    inside = {std::max(inside.low, std::min(atLow, atHigh)), std::min(inside.high, std::max(atLow, atHigh))};
}

} // namespace

QPointF Frame::toPage(Position data) const {
    return {rect.left() + x.fractionOf(data.x) * rect.width(), rect.bottom() - y.fractionOf(data.y) * rect.height()};
}

Position Frame::toData(QPointF place) const {
    return {x.valueAt((place.x() - rect.left()) / rect.width()),
            y.valueAt((rect.bottom() - place.y()) / rect.height())};
}

QRectF Frame::toPage(const Area& data) const {
    return QRectF(toPage(data.corner), toPage(data.opposite)).normalized() & rect;
}

std::vector<QPolygonF> Frame::toPage(const std::vector<Position>& line) const {
    std::vector<QPolygonF> stretches;
    bool continues = false;
    QPolygonF whole(std::ssize(line));
    std::ranges::transform(line, whole.begin(), [this](Position point) { return toPage(point); });
    if (whole.size() > 1 && std::ranges::all_of(line, [this](Position point) { return shows(point); })) {
        return {whole};
    }
    for (qsizetype at = 1; at < whole.size(); ++at) {
        const QLineF segment(whole[at - 1], whole[at]);
        Range inside{0, 1};
        narrow(inside, segment.x1(), segment.dx(), {rect.left(), rect.right()});
        narrow(inside, segment.y1(), segment.dy(), {rect.top(), rect.bottom()});
        const bool visible = inside.low <= inside.high;
        if (visible && !continues) {
            stretches.emplace_back().append(segment.pointAt(inside.low));
        }
        if (visible) {
            stretches.back().append(segment.pointAt(inside.high));
        }
        continues = visible && inside.high == 1;
    }
    return stretches;
}

} // namespace ringside
