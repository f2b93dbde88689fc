#include "tests/support/documents.h"

#include <QXmlStreamReader>

namespace ringside {
namespace {

double numberOf(const QXmlStreamReader& xml, const char* attribute) {
    return xml.attributes().value(attribute).toString().remove("mm").toDouble();
}

} // namespace

Svg parseSvg(const std::string& content) {
    QXmlStreamReader xml(QByteArray::fromStdString(content));
    Svg svg;
    std::string fill;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::Characters) {
            svg.text += xml.text().toString().toStdString();
        }
        if (!xml.isStartElement()) {
            continue;
        }
        addOnce(svg.elements, xml.name().toString().toStdString());
        if (xml.name() == u"svg") {
            const QStringList box = xml.attributes().value("viewBox").toString().split(u' ');
            svg.viewBox = {box.at(2).toDouble(), box.at(3).toDouble()};
            svg.millimetres = {numberOf(xml, "width"), numberOf(xml, "height")};
        } else if (xml.name() == u"g") {
            fill = xml.attributes().value("fill").toString().toStdString();
        } else if (xml.name() == u"rect") {
            svg.rectsByFill[fill].emplace_back(numberOf(xml, "x"), numberOf(xml, "y"), numberOf(xml, "width"),
                                               numberOf(xml, "height"));
        } else if (xml.name() == u"text") {
            const double size = numberOf(xml, "font-size");
            svg.text += svg.texts.emplace_back(Svg::Text{xml.readElementText().toStdString(), size}).words + " ";
        }
    }
    EXPECT_FALSE(xml.hasError()) << xml.errorString().toStdString();
    EXPECT_FALSE(isOneOf("image", svg.elements));
    return svg;
}

std::string svgText(const std::string& path) {
    return parseSvg(contentOf(path)).text;
}

std::string textOfPdf(const std::string& path) {
    const Outcome outcome = Program("pdftotext", {path, "-"}).finish();
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
}

std::vector<QRectF> wordsOfPdf(const std::string& path) {
    QXmlStreamReader xml(QByteArray::fromStdString(Program("pdftotext", {"-bbox", path, "-"}).finish().out));
    std::vector<QRectF> words;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"word") {
            words.emplace_back(QPointF(numberOf(xml, "xMin"), numberOf(xml, "yMin")),
                               QPointF(numberOf(xml, "xMax"), numberOf(xml, "yMax")));
        }
    }
    EXPECT_FALSE(words.empty());
    return words;
}

} // namespace ringside
