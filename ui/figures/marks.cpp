#include "ui/figures/marks.h"

#include "ui/figures/style.h"
#include "ui/figures/thinning.h"

#include <QPainter>

#include <algorithm>

namespace ringside {
namespace {

/// Past this many dots, labels would only be clutter.
constexpr std::size_t mostLabelledDots = 300;

QPolygonF regularPolygon(QPointF centre, double radius, int corners, double firstDegrees) {
    QPolygonF polygon;
    for (int corner = 0; corner < corners; ++corner) {
        polygon << centre + QLineF::fromPolar(radius, firstDegrees + 360.0 * corner / corners).p2();
    }
    return polygon;
}

QRectF placeAgainst(QPointF at, QSizeF size, Qt::Alignment anchor, double gap) {
    QRectF rect(QPointF(), size);
    rect.moveCenter(at);
    if (anchor.testFlag(Qt::AlignLeft)) {
        rect.moveLeft(at.x() + gap);
    }
    if (anchor.testFlag(Qt::AlignRight)) {
        rect.moveRight(at.x() - gap);
    }
    if (anchor.testFlag(Qt::AlignTop)) {
        rect.moveTop(at.y() + gap);
    }
    if (anchor.testFlag(Qt::AlignBottom)) {
        rect.moveBottom(at.y() - gap);
    }
    return rect;
}

/// Takes the place if it is free.
bool claim(const QRectF& rect, std::vector<QRectF>& taken) {
    if (std::ranges::any_of(taken, [&rect](const QRectF& other) { return other.intersects(rect); })) {
        return false;
    }
    taken.push_back(rect);
    return true;
}

void labelDots(QPainter& painter, const std::vector<const Dot*>& dots, const Frame& frame) {
    std::vector<QRectF> taken;
    taken.reserve(2 * dots.size());
    for (const Dot* dot : dots) {
        taken.push_back(placeAgainst(frame.toPage(dot->at), QSizeF(2, 2) * dot->radius, Qt::AlignCenter, 0));
    }
    painter.setFont(figureFont(tickTextSize - 1));
    for (const Dot* dot : dots) {
        const QSizeF size = textSize(painter.font(), dot->label);
        for (const Qt::Alignment anchor :
             std::initializer_list<Qt::Alignment>{Qt::AlignLeft | Qt::AlignBottom, Qt::AlignLeft, Qt::AlignBottom,
                                                  Qt::AlignRight | Qt::AlignTop, Qt::AlignRight, Qt::AlignTop}) {
            const QRectF rect = placeAgainst(frame.toPage(dot->at), size, anchor, dot->radius + 0.5);
            if (dot->label.isEmpty() || !frame.rect.contains(rect) || !claim(rect, taken)) {
                continue;
            }
            painter.setPen(blend(dot->colour, colours().ink, 0.35));
            painter.drawText(rect, Qt::AlignCenter, dot->label);
            break;
        }
    }
}

} // namespace

void paintBox(QPainter& painter, const Box& box, const QRectF& rect) {
    painter.setPen(box.outline.isValid() ? QPen(box.outline, 1, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin)
                                         : QPen(Qt::NoPen));
    painter.setBrush(box.fill);
    painter.drawRect(rect);
    if (box.crossed) {
        const QRectF cross =
            placeAgainst(rect.center(), QSizeF(1, 1) * std::min({rect.width() * 0.6, rect.height() * 0.6, 12.0}),
                         Qt::AlignCenter, 0);
        painter.setPen(QPen(colours().vermilion, 1.5));
        painter.drawLine(cross.topLeft(), cross.bottomRight());
        painter.drawLine(cross.topRight(), cross.bottomLeft());
    }
}

void paintDot(QPainter& painter, const Dot& dot, QPointF centre) {
    painter.setPen(dot.hollow ? QPen(dot.colour, dot.radius < 3 ? 0.8 : 1.3) : QPen(colours().paper, 0.7));
    painter.setBrush(dot.hollow ? colours().paper : dot.colour);
    switch (dot.glyph) {
    case Glyph::Circle:
        painter.drawEllipse(centre, dot.radius, dot.radius);
        break;
    case Glyph::Square:
    case Glyph::Diamond:
        painter.drawPolygon(regularPolygon(centre, dot.radius * 1.3, 4, dot.glyph == Glyph::Square ? 45 : 0));
        break;
    case Glyph::Triangle:
    case Glyph::TriangleDown:
        painter.drawPolygon(regularPolygon(centre, dot.radius * 1.45, 3, dot.glyph == Glyph::Triangle ? 90 : 270));
        break;
    }
}

void paintBoxes(QPainter& painter, const std::vector<Box>& boxes, const Frame& frame) {
    for (const Box& box : boxes) {
        if (const QRectF rect = frame.toPage(box.area); box.fill.isValid() && !rect.isEmpty()) {
            paintBox(painter, box, rect);
        }
    }
}

void paintLines(QPainter& painter, const std::vector<Line>& lines, const Frame& frame) {
    painter.setBrush(Qt::NoBrush);
    for (const Line& line : lines) {
        painter.setPen(
            QPen(line.colour, line.width, Qt::SolidLine, line.width > 4 ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin));
        for (const QPolygonF& stretch : frame.toPage(line.points)) {
            painter.drawPolyline(stretch);
        }
    }
}

void paintDots(QPainter& painter, const std::vector<Dot>& dots, const Frame& frame) {
    const std::vector<const Dot*> painted = dotsWorthPainting(dots, frame);
    for (const Dot* dot : painted) {
        paintDot(painter, *dot, frame.toPage(dot->at));
    }
    if (painted.size() <= mostLabelledDots) {
        labelDots(painter, painted, frame);
    }
}

void paintLabels(QPainter& painter, const std::vector<Label>& labels, const Frame& frame) {
    std::vector<QRectF> taken;
    // Null where there is no room.
    const auto place = [&](const Label& label, const QString& text) {
        painter.setFont(figureFont(label.bold ? bodyTextSize : tickTextSize, label.bold));
        const QRectF rect =
            placeAgainst(frame.toPage(label.at), textSize(painter.font(), text) + QSizeF(4, 0), label.anchor, 3);
        return frame.shows(label.at) && frame.rect.adjusted(-10, -10, 10, 10).contains(rect) && claim(rect, taken)
                   ? rect
                   : QRectF();
    };
    const bool crowded = std::ranges::any_of(labels, [&](const Label& label) {
        return !label.brief.isEmpty() && frame.shows(label.at) && place(label, label.text).isNull();
    });
    taken.clear();
    for (const Label& label : labels) {
        const QString& text = crowded && !label.brief.isEmpty() ? label.brief : label.text;
        const QRectF rect = place(label, text);
        if (rect.isNull()) {
            continue;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(withOpacity(colours().paper, 0.88));
        painter.drawRoundedRect(rect, 2, 2);
        painter.setPen(colours().ink);
        painter.drawText(rect, Qt::AlignCenter, text);
    }
}

} // namespace ringside
