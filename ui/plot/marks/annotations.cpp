#include "ui/plot/marks/annotations.h"

#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"

#include <QPainter>

#include <algorithm>

namespace ringside {

namespace {

QRectF movedWithin(QRectF rect, const QRectF& bounds) {
    rect.moveRight(std::min(rect.right(), bounds.right()));
    rect.moveLeft(std::max(rect.left(), bounds.left()));
    rect.moveBottom(std::min(rect.bottom(), bounds.bottom()));
    rect.moveTop(std::max(rect.top(), bounds.top()));
    return rect;
}

void paintRule(QPainter& painter, const PlacedRule& rule, const Frame& frame, Spots& spots) {
    const Range& shown = (rule.isOnX ? frame.x : frame.y).range;
    const Range span{std::max(rule.span.low, shown.low), std::min(rule.span.high, shown.high)};
    if (span.low > span.high) {
        return;
    }
    const Range x = rule.isOnX ? span : frame.x.range;
    const Range y = rule.isOnX ? frame.y.range : span;
    const QRectF rect(frame.toPage(Position(x.low, y.high)), frame.toPage(Position(x.high, y.low)));
    const bool isLine = rule.span.low == rule.span.high;
    if (isLine) {
        painter.setPen(QPen(colours().ink, 1.2, Qt::DashLine, Qt::FlatCap));
        painter.drawLine(rect.topLeft(), rect.bottomRight());
    } else {
        painter.fillRect(rect, withOpacity(colours().ink, 0.1));
    }
    spots.push_back({Spot::Part::Rule,
                     isLine
                         ? rect.adjusted(-3, -3, 3, 3)
                         : QRectF(rect.topLeft(), QSizeF(std::min(rect.width(), 24.0), std::min(rect.height(), 24.0))),
                     rule.edit});
    if (rule.text.empty()) {
        return;
    }
    painter.setFont(figureFont(tickTextSize));
    QRectF label(rect.topLeft() + QPointF(3, 2), textSize(painter.font(), plainText(rule.text)) + QSizeF(6, 0));
    if (isLine && !rule.isOnX) {
        label.moveBottom(rect.top() - 2);
    }
    label = movedWithin(label, frame.rect);
    painter.fillRect(label, withOpacity(colours().paper, 0.85));
    painter.setPen(colours().ink);
    painter.drawText(label, Qt::AlignCenter, plainText(rule.text));
    spots.push_back({Spot::Part::Rule, label, rule.edit});
}

/// How much of what is already there a box would cover.
double clutterUnder(const QRectF& box, const Panel& panel, const Frame& frame, const Spots& spots) {
    const QRectF near = box.adjusted(-6, -6, 6, 6);
    const auto dots =
        std::ranges::count_if(panel.dots, [&](const Dot& dot) { return near.contains(frame.toPage(dot.at)); });
    const auto words = std::ranges::count_if(spots, [&box](const Spot& spot) { return spot.rect.intersects(box); });
    return static_cast<double>(dots + 5 * words) + (frame.rect.contains(box) ? 0 : 1e6);
}

void paintCallout(QPainter& painter, const PlacedCallout& callout, const Panel& panel, const Frame& frame,
                  Spots& spots) {
    const QPointF anchor = frame.toPage(callout.at);
    painter.setFont(figureFont(bodyTextSize));
    const QString text =
        wrappedLines(painter.font(), plainText(callout.text), std::min(220.0, frame.rect.width() * 0.6)).join('\n');
    const int flags = static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter);
    const QMarginsF padding(6, 3, 7, 3);
    const QSizeF size = (painter.boundingRect(frame.rect, flags, text) + padding).size();
    std::vector<QRectF> boxes;
    for (const double distance : {1.0, 2.5}) {
        for (const QPointF way : {QPointF(1, -1), QPointF(-1, -1), QPointF(1, 1), QPointF(-1, 1)}) {
            boxes.emplace_back(QPointF(), size)
                .moveCenter(anchor + QPointF(way.x() * (size.width() / 2 + 14 * distance),
                                             way.y() * (size.height() / 2 + 16 * distance)));
        }
    }
    const QRectF box = movedWithin(
        std::ranges::min(boxes, {}, [&](const QRectF& one) { return clutterUnder(one, panel, frame, spots); }),
        frame.rect);

    QLineF pointer(anchor, QPointF(std::clamp(anchor.x(), box.left(), box.right()),
                                   std::clamp(anchor.y(), box.top(), box.bottom())));
    painter.setPen(QPen(colours().ink, 0.9));
    painter.drawLine(pointer);
    painter.setBrush(colours().ink);
    painter.drawEllipse(anchor, 1.6, 1.6);
    painter.setBrush(colours().paper);
    painter.drawRoundedRect(box, 3, 3);
    painter.drawText((box - padding).adjusted(0, 0, 1, 0), flags, text);
    spots.push_back({Spot::Part::Callout, box, callout.edit});
}

} // namespace

void paintAnnotations(QPainter& painter, const Panel& panel, const Frame& frame, Spots& spots) {
    for (const PlacedRule& rule : panel.rules) {
        paintRule(painter, rule, frame, spots);
    }
    for (const PlacedCallout& callout : panel.callouts) {
        if (frame.shows(callout.at)) {
            paintCallout(painter, callout, panel, frame, spots);
        }
    }
}

} // namespace ringside
