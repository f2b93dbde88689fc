#include "ui/plot/surround.h"

#include "ui/plot/inset.h"
#include "ui/plot/lettering.h"
#include "ui/plot/marks/marks.h"
#include "ui/plot/palette.h"
#include "ui/plot/ticks.h"

#include <QPainter>

namespace ringside {
namespace {

constexpr double barWidth = 12;
constexpr double barGap = 10;
constexpr double barTitleRoom = 22;

/// Paints wrapped text at the top or the bottom of the page, and takes that room from it.
void paintParagraph(QPainter& painter, QRectF& page, const QString& text, const QFont& font, const QColor& colour,
                    Qt::AlignmentFlag edge, double gap) {
    if (text.isEmpty()) {
        return;
    }
    painter.setFont(font);
    painter.setPen(colour);
    const int flags = static_cast<int>(edge | Qt::AlignLeft) | Qt::TextWordWrap | Qt::TextDontClip;
    QRectF used;
    painter.drawText(page, flags, text, &used);
    if (edge == Qt::AlignTop) {
        page.setTop(used.bottom() + gap);
    } else {
        page.setBottom(used.top() - gap);
    }
}

/// In smaller text if it is longer than its axis.
void paintTitle(QPainter& painter, const QString& title, QPointF centre, Qt::Orientation orientation, double length) {
    const double fit = length / textSize(figureFont(bodyTextSize), title).width();
    painter.save();
    painter.translate(centre);
    painter.rotate(orientation == Qt::Vertical ? -90 : 0);
    painter.setFont(figureFont(static_cast<int>(std::clamp(bodyTextSize * fit, 8.0, 1.0 * bodyTextSize))));
    painter.setPen(colours().ink);
    painter.drawText(QRectF(0, 0, 0, 0), Qt::AlignCenter | Qt::TextDontClip, title);
    painter.restore();
}

void paintSample(QPainter& painter, const LegendEntry& entry, QPointF centre) {
    using enum LegendEntry::Sample;
    if (entry.sample == Dot || entry.sample == HollowDot) {
        paintDot(painter, {.colour = entry.colour, .glyph = entry.glyph, .hollow = entry.sample == HollowDot}, centre);
    } else if (entry.sample == Band) {
        painter.fillRect(QRectF(centre - QPointF(7, 3), QSizeF(14, 6)), colourOf(entry.colour));
    } else {
        const QRectF square(centre - QPointF(5.5, 5.5), QSizeF(11, 11));
        paintBox(painter, {.fill = entry.colour, .crossed = entry.sample == CrossedBox}, square);
        painter.setPen(QPen(colourOf(entry.colour).darker(125), 1, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(square);
    }
}

void paintLegend(QPainter& painter, QRectF& page, const std::vector<LegendEntry>& legend) {
    if (legend.empty()) {
        return;
    }
    constexpr double rowHeight = 17;
    constexpr double sampleWidth = 18;
    const double lastRowTop = page.top() + page.height() / 4;
    painter.setFont(figureFont(bodyTextSize));
    QPointF at = page.topLeft();
    for (std::size_t entry = 0; entry < legend.size(); ++entry) {
        const QString text =
            QFontMetricsF(painter.font())
                .elidedText(plainText(legend[entry].text), Qt::ElideMiddle, page.width() - sampleWidth);
        const double width = sampleWidth + textSize(painter.font(), text).width();
        if (at.x() > page.left() && at.x() + width > page.right()) {
            at = {page.left(), at.y() + rowHeight};
        }
        const bool outOfRoom = at.y() > lastRowTop && entry + 1 < legend.size();
        if (!outOfRoom) {
            paintSample(painter, legend[entry], at + QPointF(7, rowHeight / 2));
        }
        painter.setPen(colours().ink);
        painter.drawText(QRectF(at + QPointF(sampleWidth, 0), QSizeF(width, rowHeight)),
                         Qt::AlignVCenter | Qt::TextDontClip,
                         outOfRoom ? QString("and %1 more").arg(legend.size() - entry) : text);
        if (outOfRoom) {
            break;
        }
        at.rx() += width + 16;
    }
    page.setTop(at.y() + rowHeight + 6);
}

} // namespace

QRectF paintSurround(QPainter& painter, const Chart& chart, QRectF page) {
    paintParagraph(painter, page, plainText(chart.title), figureFont(17, true), colours().ink, Qt::AlignTop, 3);
    paintParagraph(painter, page, plainText(chart.subtitle), figureFont(bodyTextSize), colours().muted, Qt::AlignTop,
                   5);
    paintParagraph(painter, page, plainText(chart.finding), figureFont(bodyTextSize + 1), colours().ink, Qt::AlignTop,
                   9);
    paintLegend(painter, page, chart.legend);
    paintParagraph(painter, page, plainText(join({join(chart.notes, " "), chart.source}, " ")),
                   figureFont(tickTextSize), colours().muted, Qt::AlignBottom, 9);
    paintInset(painter, chart.inset, page);
    return page;
}

double surroundHeight(const Chart& chart, double width) {
    constexpr double ample = 2000;
    QImage nowhere(1, 1, QImage::Format_RGB32);
    QPainter painter(&nowhere);
    return ample - paintSurround(painter, chart, {0, 0, width, ample}).height();
}

double colourBarWidth(const ColourBar& bar) {
    double widest = 0;
    for (const Ticks::Tick& tick : ticksOf(bar.axis, 1000, Qt::Vertical).ticks) {
        widest = std::max(widest, textSize(figureFont(tickTextSize), tick.label).width());
    }
    return barGap + barWidth + 5 + widest + barTitleRoom;
}

void paintColourBar(QPainter& painter, const ColourBar& bar, const QRectF& area) {
    const QRectF ramp(area.left() + barGap, area.top(), barWidth, area.height());
    constexpr int steps = 96;
    // Each step lies over all that follow it, so that no viewer can show a seam between two.
    for (int step = steps; step > 0; --step) {
        painter.fillRect(ramp.adjusted(0, ramp.height() * (steps - step) / steps, 0, 0),
                         colourOf(Paint::along(bar.ramp, (step - 0.5) / steps)));
    }
    painter.setFont(figureFont(tickTextSize));
    painter.setPen(colours().muted);
    for (const Ticks::Tick& tick : ticksOf(bar.axis, ramp.height(), Qt::Vertical).ticks) {
        const QPointF at(ramp.right(), ramp.bottom() - bar.axis.fractionOf(tick.value) * ramp.height());
        painter.drawLine(at, at + QPointF(3, 0));
        painter.drawText(QRectF(at + QPointF(5, -10), QSizeF(100, 20)), Qt::AlignVCenter, tick.label);
    }
    paintTitle(painter, plainText(bar.axis.title), {area.right() - 8, area.center().y()}, Qt::Vertical, area.height());
}

QRectF paintAxisTitles(QPainter& painter, const Panel& panel, QRectF area) {
    constexpr double room = 20;
    if (panel.x.title.empty() && panel.y.title.empty()) {
        return area;
    }
    area.adjust(room, 0, 0, -room);
    paintTitle(painter, plainText(panel.x.title), {area.center().x() + 15, area.bottom() + room - 8}, Qt::Horizontal,
               area.width());
    paintTitle(painter, plainText(panel.y.title), {area.left() - room + 6, area.center().y()}, Qt::Vertical,
               area.height());
    return area;
}

void paintPanelTitle(QPainter& painter, const Panel& panel, QRectF strip, double spare) {
    painter.setFont(figureFont(bodyTextSize, true));
    strip.setLeft(strip.left() - std::clamp(textSize(painter.font(), plainText(panel.title)).width() - strip.width(),
                                            0.0, std::max(spare, 0.0)));
    painter.setPen(colours().ink);
    const QString title =
        QFontMetricsF(painter.font()).elidedText(plainText(panel.title), Qt::ElideMiddle, strip.width());
    painter.drawText(strip, Qt::AlignVCenter | Qt::TextDontClip, title);

    const double room = strip.width() - textSize(painter.font(), title).width() - 10;
    painter.setFont(figureFont(tickTextSize));
    painter.setPen(colours().muted);
    if (textSize(painter.font(), plainText(panel.remark)).width() <= room) {
        painter.drawText(strip, Qt::AlignVCenter | Qt::AlignRight, plainText(panel.remark));
    }
}

} // namespace ringside
