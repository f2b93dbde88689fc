#include "ui/navigation/finding_card.h"

#include "core/base/error.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/plot/figure.h"
#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"

#include <QKeyEvent>
#include <QPainter>

namespace ringside {

namespace {

constexpr int cardPadding = 12;
/// The picture is laid out larger than it shows, which makes its text small.
constexpr double sketchScale = 0.68;

QColor colourOfNews(News news) {
    if (news == News::Bad) {
        return colours().dark ? QColor(255, 123, 112) : QColor(179, 38, 30);
    }
    return colours().dark ? QColor(240, 180, 70) : QColor(158, 98, 0);
}

/// Paints as many lines as fit, the last with an ellipsis if there are more, and takes their room from the area.
void paintLinesOf(QPainter& painter, QRect& area, const QString& text, int mostLines) {
    const QStringList lines = wrappedLines(painter.font(), text, area.width());
    const int lineHeight = painter.fontMetrics().height() + 1;
    const int count = std::min({mostLines, area.height() / lineHeight, static_cast<int>(lines.size())});
    for (int line = 0; line < count; ++line) {
        const QString shown =
            line + 1 < count ? lines[line]
                             : painter.fontMetrics().elidedText(lines.mid(line).join(""), Qt::ElideRight, area.width());
        painter.drawText(area, Qt::AlignTop | Qt::TextSingleLine, shown);
        area.setTop(area.top() + lineHeight);
    }
}

} // namespace

FindingCard::FindingCard(const Finding& finding, Theme theme) : m_finding(finding), m_theme(theme) {
    const Highlight& highlight = finding.highlight;
    setObjectName("finding");
    setAccessibleName(plainText(join({std::string(wordsOf(highlight.news)), finding.title, finding.about}, ": ")));
    setAccessibleDescription(plainText(join({highlight.trouble, highlight.finding, describeOthers(highlight)}, " ")));
    setToolTip(plainToolTip(plainText(finding.about) + "\n\n" + accessibleDescription()));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
}

QRect FindingCard::sketchRect() const {
    return {2, 48, width() - 4, 142};
}

bool FindingCard::paintSketch() {
    const QSize pixels = sketchRect().size() * devicePixelRatioF();
    if (m_sketch.size() == pixels || pixels.isEmpty()) {
        return false;
    }
    const ThemeScope theme(m_theme);
    m_sketch = QPixmap(pixels);
    m_sketch.fill(colours().paper);
    try {
        Figure(m_finding.sketch, {}, m_theme)
            .paint(m_sketch, QSizeF(sketchRect().size()) / sketchScale, sketchScale * devicePixelRatioF());
    } catch (const Error&) {
        // The card does without a picture, and its view says why.
        m_sketch.fill(colours().paper);
    }
    update();
    return true;
}

void FindingCard::paintEvent(QPaintEvent* /*event*/) {
    const ThemeScope theme(m_theme);
    const Highlight& highlight = m_finding.highlight;
    const bool isTroubled = highlight.news != News::Ordinary;
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QColor resting =
        isTroubled ? blend(colours().paper, colourOfNews(highlight.news), 0.45) : palette().color(QPalette::Midlight);
    painter.setPen(QPen(underMouse() || hasFocus() ? colours().blue : resting, hasFocus() ? 2 : 1));
    painter.setBrush(colours().paper);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
    painter.drawPixmap(sketchRect(), m_sketch);

    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    QRect area = rect().adjusted(cardPadding, cardPadding - 1, -cardPadding, -cardPadding + 4);
    if (isTroubled) {
        // In a word and an icon, as well as in colour.
        const QString word = plainText(wordsOf(highlight.news));
        painter.setPen(colourOfNews(highlight.news));
        painter.drawText(area, Qt::AlignTop | Qt::AlignRight, word);
        iconNamed(highlight.news == News::Bad ? "problem" : "caution", colourOfNews(highlight.news))
            .paint(&painter, area.right() - painter.fontMetrics().horizontalAdvance(word) - 19, area.top(), 15, 15);
    }
    painter.setPen(colours().ink);
    paintLinesOf(painter, area, plainText(m_finding.title), 1);
    painter.setFont(font());
    painter.setPen(colours().muted);
    painter.drawText(area.translated(0, 2), Qt::AlignTop | Qt::TextSingleLine,
                     fontMetrics().elidedText(plainText(m_finding.about), Qt::ElideMiddle, area.width()));

    area.setTop(m_finding.sketch.panels.empty() ? sketchRect().top() + 10 : sketchRect().bottom() + 4);
    painter.setPen(colourOfNews(highlight.news));
    paintLinesOf(painter, area, plainText(highlight.trouble), 4);
    painter.setPen(colours().ink);
    paintLinesOf(painter, area, plainText(highlight.finding), 12);
    painter.setPen(colours().muted);
    paintLinesOf(painter, area, plainText(describeOthers(highlight)), 1);
}

void FindingCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace ringside
