#include "ui/plot/interaction/hover_card.h"

#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"

#include <QPainter>

namespace ringside {

void paintHoverCard(QPainter& painter, const QStringList& lines, QPointF pointer, const QRectF& bounds) {
    constexpr double padding = 8;
    const QFont plain = figureFont(bodyTextSize);
    const QFont bold = figureFont(bodyTextSize, true);
    const double lineHeight = textSize(plain, "x").height() + 2;
    double width = textSize(bold, lines.front()).width();
    for (const QString& line : lines.mid(1)) {
        width = std::max(width, textSize(plain, QString(line).remove('\t')).width() + 18);
    }

    QRectF card(pointer + QPointF(14, 14),
                QSizeF(width + 2 * padding, lineHeight * static_cast<double>(lines.size()) + 2 * padding));
    if (card.right() > bounds.right()) {
        card.moveLeft(std::max(pointer.x() - 14 - card.width(), bounds.left()));
    }
    if (card.bottom() > bounds.bottom()) {
        card.moveTop(std::max(pointer.y() - 14 - card.height(), bounds.top()));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink);
    painter.drawRoundedRect(card, 5, 5);

    QRectF row(card.topLeft() + QPointF(padding, padding), QSizeF(width, lineHeight));
    painter.setPen(colours().paper);
    painter.setFont(bold);
    painter.drawText(row, Qt::AlignVCenter, lines.front());
    painter.setFont(plain);
    for (const QString& line : lines.mid(1)) {
        row.translate(0, lineHeight);
        painter.setPen(blend(colours().ink, colours().paper, 0.7));
        painter.drawText(row, Qt::AlignVCenter, line.section('\t', 0, 0));
        painter.setPen(colours().paper);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, line.section('\t', 1));
    }
}

} // namespace ringside
