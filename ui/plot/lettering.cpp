#include "ui/plot/lettering.h"

#include <QFontMetricsF>
#include <QStringList>

#include <algorithm>

namespace ringside {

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
