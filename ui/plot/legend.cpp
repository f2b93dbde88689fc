#include "ui/plot/legend.h"

#include "ui/plot/lettering.h"
#include "ui/plot/marks/marks.h"
#include "ui/plot/palette.h"

#include <QFontMetricsF>
#include <QPainter>

namespace ringside {

namespace {

constexpr double legendRowHeight = 17;
constexpr double sampleWidth = 18;

struct LegendCell {
    QString text;
    QRectF rect;
    /// False for the cell that counts the entries which had no room.
    bool isEntry = true;
};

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

/// From the origin, in rows no wider than `room` or in one column.
std::vector<LegendCell> layOutLegend(const std::vector<LegendEntry>& legend, QSizeF room, bool isColumn) {
    const QFont font = figureFont(bodyTextSize);
    std::vector<LegendCell> cells;
    QPointF at;
    QStringList ofSeries;
    for (const LegendEntry& entry : legend) {
        if (entry.colour.source == Paint::Source::Series) {
            ofSeries << plainText(entry.text);
        }
    }
    ofSeries = elidedApart(font, ofSeries, room.width() - sampleWidth);
    for (const LegendEntry& entry : legend) {
        QString text =
            entry.colour.source != Paint::Source::Series
                ? QFontMetricsF(font).elidedText(plainText(entry.text), Qt::ElideMiddle, room.width() - sampleWidth)
                : ofSeries.takeFirst();
        if (at.x() > 0 && (isColumn || at.x() + sampleWidth + textSize(font, text).width() > room.width())) {
            at = {0, at.y() + legendRowHeight};
        }
        const bool outOfRoom = at.y() > room.height() && cells.size() + 1 < legend.size();
        text = outOfRoom ? QString("and %1 more").arg(legend.size() - cells.size()) : text;
        cells.push_back({text, {at, QSizeF(sampleWidth + textSize(font, text).width(), legendRowHeight)}, !outOfRoom});
        if (outOfRoom) {
            break;
        }
        at.rx() += cells.back().rect.width() + 16;
    }
    return cells;
}

} // namespace

void paintLegend(QPainter& painter, const Chart& chart, QRectF& page, Spots& spots) {
    if (chart.legend.empty()) {
        return;
    }
    const bool isColumn = chart.legendPlace == "right";
    const std::vector<LegendCell> cells =
        layOutLegend(chart.legend,
                     isColumn ? QSizeF(page.width() * 0.35, page.height() - 2 * legendRowHeight)
                              : QSizeF(page.width(), page.height() / 4),
                     isColumn);
    QRectF whole;
    for (const LegendCell& cell : cells) {
        whole |= cell.rect;
    }
    if (isColumn) {
        whole.moveTopRight(page.topRight() + QPointF(0, 4));
        page.setRight(whole.left() - 4);
    } else if (chart.legendPlace == "bottom") {
        whole.moveCenter(page.center());
        whole.moveBottom(page.bottom());
        page.setBottom(whole.top() - 6);
    } else {
        whole.moveTopLeft(page.topLeft());
        page.setTop(whole.bottom() + 6);
    }

    painter.setFont(figureFont(bodyTextSize));
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const QRectF rect = cells[at].rect.translated(whole.topLeft());
        const bool isFaint = cells[at].isEntry && chart.legend[at].isHidden;
        painter.setOpacity(isFaint ? 0.3 : 1);
        if (cells[at].isEntry) {
            paintSample(painter, chart.legend[at], rect.topLeft() + QPointF(7, legendRowHeight / 2));
            spots.push_back({Spot::Part::Legend, rect, at});
        }
        painter.setPen(colours().ink);
        painter.drawText(rect.translated(sampleWidth, 0), Qt::AlignVCenter | Qt::TextDontClip, cells[at].text);
    }
    painter.setOpacity(1);
}

} // namespace ringside
