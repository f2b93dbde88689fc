#include "ui/plot/lettering.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QTextLayout>

#include <algorithm>

namespace ringside {

namespace {

void dropSharedWords(QStringList& texts, bool atStart) {
    const int word = atStart ? 0 : -1;
    const auto sharesWord = [&](const QString& text) {
        return text.contains(' ') && text.section(' ', word, word) == texts.front().section(' ', word, word);
    };
    QString sign;
    for (; std::ranges::all_of(texts, sharesWord); sign = "…") {
        for (QString& text : texts) {
            text = atStart ? text.section(' ', 1) : text.section(' ', 0, -2);
        }
    }
    for (QString& text : texts) {
        text.insert(atStart ? 0 : text.size(), sign);
    }
}

} // namespace

QFont figureFont(int size, bool bold) {
    // It has the metrics of Arial and Helvetica, so an SVG keeps its layout on other machines.
    QFont font("Liberation Sans");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(size);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QSizeF textSize(const QFont& font, const QString& text) {
    return QFontMetricsF(font).size(0, text) + QSizeF(1, 0);
}

QStringList elidedApart(const QFont& font, QStringList texts, double width) {
    const auto elided = [&] {
        QStringList cut;
        for (const QString& text : texts) {
            cut << QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, width);
        }
        return cut;
    };
    if (texts.size() < 2 || elided() == texts) {
        return elided();
    }
    for (const bool atStart : {true, false}) {
        dropSharedWords(texts, atStart);
        if (elided() == texts) {
            break;
        }
    }
    return elided();
}

QStringList wrappedLines(const QFont& font, const QString& text, double width) {
    // Only the layout sees the no-break spaces, so that a search of an SVG or a PDF for "2 KiB" finds it.
    static const QRegularExpression beforeUnit(R"((?<=\d) (?=(?:[KMGT]i?B|B|[nµm]?s)\b))");
    QTextLayout layout(QString(text).replace(beforeUnit, QChar(QChar::Nbsp)), font);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && !text.isEmpty(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength());
    }
    layout.endLayout();
    return lines;
}

QString plainText(std::string_view text) {
    return QString::fromStdString(printable(text));
}

QString plainLines(std::string_view text) {
    QStringList lines = QString::fromUtf8(QByteArrayView(text)).split('\n');
    for (QString& line : lines) {
        line = plainText(line.toStdString());
    }
    return lines.join('\n');
}

} // namespace ringside
