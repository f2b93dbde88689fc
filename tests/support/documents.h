#pragma once

#include "tests/support/program.h"

#include <QRectF>

#include <map>

namespace ringside {

struct Svg {
    struct Text {
        std::string words;
        double size = 0;
    };

    QSizeF millimetres;
    QSizeF viewBox;
    std::vector<Text> texts;
    std::map<std::string, std::vector<QRectF>> rectsByFill;
    /// All its text, and the name of each kind of element.
    std::string text;
    Names elements;
};

/// Also takes our HTML, which is well-formed XML. Fails the test if it is not, or if it holds a bitmap.
Svg parseSvg(const std::string& content);
std::string svgText(const std::string& path);

std::string textOfPdf(const std::string& path);
/// Where each word is, in points.
std::vector<QRectF> wordsOfPdf(const std::string& path);

} // namespace ringside
