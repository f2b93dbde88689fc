#include "ui/plot/inset.h"

#include "ui/plot/lettering.h"
#include "ui/plot/theme.h"

#include <QPainter>

#include <algorithm>
#include <numeric>
#include <span>

namespace ringside {
namespace {

constexpr double insetRowHeight = 16;
constexpr double gapAround = 8;
constexpr double columnGap = 18;

/// The widest give way first.
std::vector<double> columnWidths(const Inset& inset, double room) {
    std::vector<double> widths(inset.front().size());
    for (const Names& row : inset) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(
                widths[column],
                textSize(figureFont(tickTextSize, &row == &inset.front()), plainText(row[column])).width() + columnGap);
        }
    }
    while (std::reduce(widths.begin(), widths.end()) > std::max(room, 0.0) + columnGap) {
        *std::ranges::max_element(widths) *= 0.95;
    }
    return widths;
}

bool holdsNumbers(const Inset& inset, std::size_t column) {
    return std::any_of(inset.begin() + 1, inset.end(), [column](const Names& row) {
        return !(column < row.size() ? plainText(row[column]) : QString()).isEmpty() &&
               (plainText(row[column])[0].isDigit() || plainText(row[column])[0] == u'−');
    });
}

} // namespace

double insetHeight(const Inset& inset) {
    return inset.empty() ? 0 : insetRowHeight * static_cast<double>(inset.size()) + gapAround;
}

void paintInset(QPainter& painter, const Inset& inset, QRectF& page) {
    if (inset.empty()) {
        return;
    }
    page.setBottom(page.bottom() - insetHeight(inset));
    const std::vector<double> widths = columnWidths(inset, page.width());
    double top = page.bottom() + gapAround;
    painter.setPen(colours().axis);
    painter.drawLine(QLineF(page.left(), top + insetRowHeight,
                            page.left() + std::reduce(widths.begin(), widths.end()) - columnGap, top + insetRowHeight));
    painter.setPen(colours().ink);
    std::vector<QStringList> columns(widths.size());
    for (std::size_t column = 0; column < widths.size(); ++column) {
        for (const Names& row : std::span(inset).subspan(1)) {
            // A shorter row only counts those that are left out.
            if (row.size() == widths.size()) {
                columns[column] << plainText(row[column]);
            }
        }
        columns[column] = holdsNumbers(inset, column)
                              ? QStringList()
                              : elidedApart(figureFont(tickTextSize), columns[column], widths[column] - columnGap);
    }
    for (const Names& row : inset) {
        painter.setFont(figureFont(tickTextSize, &row == &inset.front()));
        double left = page.left();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const QRectF cell(left, top, widths[column] - columnGap, insetRowHeight);
            const bool isName = &row != &inset.front() && row.size() == widths.size() && !columns[column].isEmpty();
            painter.drawText(
                cell,
                static_cast<int>(Qt::AlignVCenter |
                                 (column > 0 && holdsNumbers(inset, column) ? Qt::AlignRight : Qt::AlignLeft)),
                isName
                    ? columns[column].takeFirst()
                    : QFontMetricsF(painter.font()).elidedText(plainText(row[column]), Qt::ElideMiddle, cell.width()));
            left += widths[column];
        }
        top += insetRowHeight;
    }
}

} // namespace ringside
