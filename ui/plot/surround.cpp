#include "ui/plot/surround.h"

#include "ui/plot/inset.h"
#include "ui/plot/legend.h"
#include "ui/plot/lettering.h"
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
    const int flags = static_cast<int>(edge | Qt::AlignLeft) | Qt::TextDontClip;
    QRectF used;
    painter.drawText(page, flags, wrappedLines(font, text, page.width()).join('\n'), &used);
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

/// On a tinted band, so that it is not passed over as the notes are.
void paintWarnings(QPainter& painter, QRectF& page, const Names& warnings) {
    if (warnings.empty()) {
        return;
    }
    const QMarginsF padding(11, 4, 8, 4);
    painter.setFont(figureFont(bodyTextSize));
    const QString text =
        wrappedLines(painter.font(), plainText(join(warnings, " ")), (page - padding).width()).join('\n');
    const int flags = static_cast<int>(Qt::AlignTop | Qt::AlignLeft) | Qt::TextDontClip;
    QRectF band = painter.boundingRect(page - padding, flags, text) + padding;
    band.setWidth(page.width());
    painter.fillRect(band, blend(colours().paper, colours().vermilion, 0.12));
    painter.fillRect(QRectF(band.topLeft(), QSizeF(3, band.height())), colours().vermilion);
    painter.setPen(colours().ink);
    painter.drawText(page - padding, flags, text);
    page.setTop(band.bottom() + 9);
}

} // namespace

QRectF paintSurround(QPainter& painter, const Chart& chart, QRectF page, Spots& spots) {
    const QPointF corner = page.topLeft();
    const int smaller = chart.isOnBoard ? 1 : 0;
    paintParagraph(painter, page, plainText(chart.title), figureFont(17 - 3 * smaller, true), colours().ink,
                   Qt::AlignTop, 3);
    spots.push_back({Spot::Part::Title, {corner, page.topRight()}});
    paintParagraph(painter, page, plainText(chart.subtitle), figureFont(bodyTextSize - smaller), colours().muted,
                   Qt::AlignTop, 5);
    paintParagraph(painter, page, plainText(chart.finding), figureFont(bodyTextSize + 1 - smaller), colours().ink,
                   Qt::AlignTop, 9);
    paintWarnings(painter, page, chart.warnings);
    const bool isLegendFirst = chart.legendPlace != "right" && chart.legendPlace != "bottom";
    if (isLegendFirst) {
        paintLegend(painter, chart, page, spots);
    }
    paintParagraph(painter, page, plainText(join({join(chart.notes, " "), chart.source}, " ")),
                   figureFont(tickTextSize), colours().muted, Qt::AlignBottom, 9);
    paintInset(painter, chart.inset, page);
    if (!isLegendFirst) {
        paintLegend(painter, chart, page, spots);
    }
    return page;
}

QRectF roomWithinSurround(const Chart& chart, const QRectF& page) {
    QImage nowhere(1, 1, QImage::Format_RGB32);
    QPainter painter(&nowhere);
    Spots ignored;
    return paintSurround(painter, chart, page, ignored);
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

QRectF paintAxisTitles(QPainter& painter, const Panel& panel, QRectF area, Spots& spots) {
    constexpr double room = 20;
    if (panel.x.title.empty() && panel.y.title.empty()) {
        return area;
    }
    area.adjust(room, 0, 0, -room);
    spots.push_back({Spot::Part::XTitle, {area.left() + area.width() / 4, area.bottom(), area.width() / 2, room}});
    spots.push_back({Spot::Part::YTitle, {area.left() - room, area.top(), room, area.height()}});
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
