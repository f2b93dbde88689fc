#include "ui/plot/marks/marks.h"

#include "ui/plot/lettering.h"
#include "ui/plot/marks/thinning.h"
#include "ui/plot/palette.h"

#include <QPaintEngine>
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

Qt::Alignment alignmentOf(Anchor anchor) {
    if (anchor == Anchor::Centre) {
        return Qt::AlignCenter;
    }
    return anchor == Anchor::Left ? Qt::AlignLeft : Qt::AlignBottom;
}

/// Takes the place if it is free.
bool claim(const QRectF& rect, std::vector<QRectF>& taken) {
    if (std::ranges::any_of(taken, [&rect](const QRectF& other) { return other.intersects(rect); })) {
        return false;
    }
    taken.push_back(rect);
    return true;
}

bool crosses(const QLineF& line, const QRectF& rect) {
    return rect.contains(line.p1()) ||
           line.intersects({rect.topLeft(), rect.bottomRight()}, nullptr) == QLineF::BoundedIntersection ||
           line.intersects({rect.topRight(), rect.bottomLeft()}, nullptr) == QLineF::BoundedIntersection;
}

/// Those that a label must not lie on. A wide band is faint, and a crowd would leave no label any room.
std::vector<QLineF> segmentsToAvoid(const std::vector<Line>& lines, const Frame& frame) {
    std::vector<QLineF> segments;
    for (const Line& line : lines) {
        for (std::size_t at = 1; line.width <= 4 && at < line.points.size(); ++at) {
            segments.emplace_back(frame.toPage(line.points[at - 1]), frame.toPage(line.points[at]));
        }
        if (segments.size() > 4 * mostLabelledDots) {
            return {};
        }
    }
    return segments;
}

void labelDots(QPainter& painter, const std::vector<const Dot*>& dots, const std::vector<Line>& lines,
               const Frame& frame) {
    if (std::ranges::all_of(dots, [](const Dot* dot) { return dot->label.empty(); })) {
        return;
    }
    const std::vector<QLineF> segments = segmentsToAvoid(lines, frame);
    std::vector<QRectF> taken;
    taken.reserve(2 * dots.size());
    for (const Dot* dot : dots) {
        taken.push_back(placeAgainst(frame.toPage(dot->at), QSizeF(2, 2) * dot->radius, Qt::AlignCenter, 0));
    }
    painter.setFont(figureFont(tickTextSize - 1));
    for (const Dot* dot : dots) {
        const QString label = plainText(dot->label);
        const QSizeF size = textSize(painter.font(), label);
        for (const Qt::Alignment anchor :
             std::initializer_list<Qt::Alignment>{Qt::AlignLeft | Qt::AlignBottom, Qt::AlignLeft, Qt::AlignBottom,
                                                  Qt::AlignRight | Qt::AlignTop, Qt::AlignRight, Qt::AlignTop}) {
            const QRectF rect = placeAgainst(frame.toPage(dot->at), size, anchor, dot->radius + 0.5);
            const auto strikes = [inner = rect.adjusted(1, 2, -1, -2)](const QLineF& segment) {
                return crosses(segment, inner);
            };
            if (label.isEmpty() || !frame.rect.contains(rect) || std::ranges::any_of(segments, strikes) ||
                !claim(rect, taken)) {
                continue;
            }
            // Two numbers that touch would read as one.
            taken.back().adjust(-4, 0, 4, 0);
            painter.setPen(blend(colourOf(dot->colour), colours().ink, 0.35));
            painter.drawText(rect, Qt::AlignCenter, label);
            break;
        }
    }
}

/// Paints each look of dot once, and copies it to the nearest pixel after that.
class DotStamps {
public:
    explicit DotStamps(QPainter& painter) : m_painter(painter), m_toPixels(painter.transform()) {
        painter.resetTransform();
    }
    ~DotStamps() { m_painter.setTransform(m_toPixels); }
    DotStamps(const DotStamps&) = delete;
    DotStamps& operator=(const DotStamps&) = delete;

    void paint(const Dot& dot, QPointF centre) {
        QImage& stamp = m_stamps[{dot.colour, dot.glyph, dot.radius, dot.hollow}];
        const double scale = m_toPixels.m11();
        const int reach = qCeil((1.5 * dot.radius + 1) * scale);
        if (stamp.isNull()) {
            stamp = QImage(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
            stamp.fill(Qt::transparent);
            QPainter painter(&stamp);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(scale, scale);
            paintDot(painter, dot, QPointF(reach, reach) / scale);
        }
        m_painter.drawImage(m_toPixels.map(centre).toPoint() - QPoint(reach, reach), stamp);
    }

private:
    QPainter& m_painter;
    QTransform m_toPixels;
    std::map<std::tuple<Paint, Glyph, double, bool>, QImage> m_stamps;
};

/// Whether there are so many marks, painted as pixels, that speed counts for more than polish.
bool isRasterCrowd(const QPainter& painter, std::size_t marks) {
    constexpr std::size_t crowd = 500;
    return marks > crowd && painter.paintEngine()->type() == QPaintEngine::Raster;
}

void paintStretch(QPainter& painter, const QPolygonF& stretch, bool joined) {
    if (joined) {
        painter.drawPolyline(stretch);
        return;
    }
    for (qsizetype at = 1; at < stretch.size(); ++at) {
        painter.drawLine(stretch[at - 1], stretch[at]);
    }
}

void paintEach(QPainter& painter, const std::vector<const Dot*>& dots, const Frame& frame, std::size_t crowd) {
    std::optional<DotStamps> stamps;
    if (isRasterCrowd(painter, crowd)) {
        stamps.emplace(painter);
    }
    for (const Dot* dot : dots) {
        stamps ? stamps->paint(*dot, frame.toPage(dot->at)) : paintDot(painter, *dot, frame.toPage(dot->at));
    }
}

} // namespace

void paintBox(QPainter& painter, const Box& box, const QRectF& rect) {
    painter.setPen(box.outline.shows() ? QPen(colourOf(box.outline), 1, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin)
                                       : QPen(Qt::NoPen));
    painter.setBrush(colourOf(box.fill));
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
    painter.setPen(dot.hollow ? QPen(colourOf(dot.colour), dot.radius < 3 ? 0.8 : 1.3) : QPen(colours().paper, 0.7));
    painter.setBrush(dot.hollow ? colours().paper : colourOf(dot.colour));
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
        if (const QRectF rect = frame.toPage(box.area); box.fill.shows() && !rect.isEmpty()) {
            paintBox(painter, box, rect);
        }
    }
}

void paintLines(QPainter& painter, const Panel& panel, const Frame& frame) {
    painter.setBrush(Qt::NoBrush);
    // Qt paints lines of one pixel far faster than wider ones. In print they would be too faint.
    const double scale = painter.transform().m11();
    const auto isLong = [&painter](const Line& line) { return isRasterCrowd(painter, line.points.size()); };
    const bool thin =
        (isRasterCrowd(painter, panel.lines.size()) || std::ranges::any_of(panel.lines, isLong)) && scale <= 2;
    // Joins are slow too, and lie under the dots.
    const bool unjoined = isRasterCrowd(painter, panel.dots.size());
    if (thin) {
        // Only within a clip does it write their pixels directly.
        painter.save();
        painter.setClipRect(frame.rect.toAlignedRect());
    }
    for (const Line& line : panel.lines) {
        const bool band = line.width > 4;
        painter.setPen(QPen(colourOf(line.colour), thin && line.width < 1.5 ? 1 / scale : line.width, Qt::SolidLine,
                            band ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin));
        const std::vector<Position> points =
            isLong(line) ? pointsWorthJoining(line.points, frame.x, frame.rect.width() * scale) : line.points;
        const bool rough = thin && isLong(line) && isTangled(points, frame.y);
        painter.setRenderHint(QPainter::Antialiasing, !rough);
        for (const QPolygonF& stretch : frame.toPage(points)) {
            paintStretch(painter, stretch, band || rough || !unjoined);
        }
    }
    if (thin) {
        painter.restore();
    }
}

void paintDots(QPainter& painter, const Panel& panel, const Frame& frame) {
    const std::vector<Dot>& dots = panel.dots;
    const std::vector<const Dot*> painted = dotsWorthPainting(dots, frame);
    paintEach(painter, painted, frame, dots.size());
    if (painted.size() <= mostLabelledDots) {
        labelDots(painter, painted, panel.lines, frame);
    }
}

void paintStacks(QPainter& painter, const std::vector<DotStack>& stacks, const Frame& frame) {
    std::size_t count = 0;
    for (const DotStack& stack : stacks) {
        count += stack.heights.size();
    }
    const std::vector<Dot> dots = unstacked(stacks, frame);
    paintEach(painter, dotsWorthPainting(dots, frame), frame, count);
}

void paintClouds(QPainter& painter, const std::vector<DotCloud>& clouds, const Frame& frame) {
    // Dots that are only there to be pointed at lie on a line, which shows them.
    if (std::ranges::all_of(clouds, [](const DotCloud& cloud) { return cloud.look.radius == 0; })) {
        return;
    }
    const std::vector<Dot> dots = dotsApart(clouds, frame);
    std::vector<const Dot*> painted;
    for (const Dot& dot : dots) {
        if (dot.radius > 0) {
            painted.push_back(&dot);
        }
    }
    paintEach(painter, painted, frame, dots.size());
}

void paintLabels(QPainter& painter, const std::vector<Label>& labels, const Frame& frame) {
    std::vector<QRectF> taken;
    // Null where there is no room.
    const auto place = [&](const Label& label, const QString& text) {
        painter.setFont(figureFont(label.bold ? bodyTextSize : tickTextSize, label.bold));
        const QRectF rect = placeAgainst(frame.toPage(label.at), textSize(painter.font(), text) + QSizeF(4, 0),
                                         alignmentOf(label.anchor), 3);
        return frame.shows(label.at) && frame.rect.adjusted(-10, -10, 10, 10).contains(rect) && claim(rect, taken)
                   ? rect
                   : QRectF();
    };
    const bool crowded = std::ranges::any_of(labels, [&](const Label& label) {
        return !label.brief.empty() && frame.shows(label.at) && place(label, plainText(label.text)).isNull();
    });
    taken.clear();
    for (const Label& label : labels) {
        const QString text = plainText(crowded && !label.brief.empty() ? label.brief : label.text);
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
