#include "ui/figures/hit_test.h"

#include <QLineF>

#include <algorithm>

namespace ringside {
namespace {

constexpr double reach = 8;

double distanceToSegment(QPointF place, QPointF from, QPointF to) {
    const QPointF along = to - from;
    const double fraction =
        along.isNull() ? 0 : QPointF::dotProduct(place - from, along) / QPointF::dotProduct(along, along);
    return QLineF(place, from + along * std::clamp(fraction, 0.0, 1.0)).length();
}

std::optional<Hit> hitDot(const Panel& panel, const Frame& frame, QPointF place) {
    std::optional<Hit> hit;
    double nearest = reach;
    for (const Dot& dot : panel.dots) {
        const double distance = QLineF(place, frame.toPage(dot.at)).length();
        if (!dot.id || distance > nearest || !frame.shows(dot.at)) {
            continue;
        }
        nearest = distance;
        hit = Hit{*dot.id};
        hit->outline.addEllipse(frame.toPage(dot.at), dot.radius + 3, dot.radius + 3);
    }
    return hit;
}

std::optional<Hit> hitLine(const Panel& panel, const Frame& frame, QPointF place) {
    std::optional<Hit> hit;
    double nearest = reach;
    for (const Line& line : panel.lines) {
        if (!line.id) {
            continue;
        }
        double distance = std::numeric_limits<double>::infinity();
        for (std::size_t at = 1; at < line.points.size(); ++at) {
            distance = std::min(
                distance, distanceToSegment(place, frame.toPage(line.points[at - 1]), frame.toPage(line.points[at])));
        }
        if (distance > nearest) {
            continue;
        }
        nearest = distance;
        hit = Hit{*line.id};
        for (const QPolygonF& stretch : frame.toPage(line.points)) {
            hit->outline.addPolygon(stretch);
        }
    }
    return hit;
}

} // namespace

std::optional<Hit> hitTest(const Panel& panel, const Frame& frame, QPointF place) {
    if (std::optional<Hit> hit = hitDot(panel, frame, place)) {
        return hit;
    }
    if (std::optional<Hit> hit = hitLine(panel, frame, place)) {
        return hit;
    }
    for (const Box& box : panel.boxes) {
        if (const QRectF rect = frame.toPage(box.area); box.id && rect.contains(place)) {
            Hit hit{*box.id};
            hit.outline.addRect(rect);
            return hit;
        }
    }
    return std::nullopt;
}

} // namespace ringside
