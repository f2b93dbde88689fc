#include "ui/export/figure_file.h"

#include "core/data/error.h"
#include "core/data/files.h"
#include "core/data/numbers.h"
#include "ui/figures/style.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <filesystem>

namespace ringside {
namespace {

constexpr double millimetresPerInch = 25.4;
/// Makes the body text 8 points.
constexpr double layoutUnitsPerInch = 108;
/// A page that would squeeze a figure further than this gets smaller text instead.
constexpr double tightestLayout = 0.68;
constexpr double mostPixels = 400e6;

std::string suffixOf(const std::string& path) {
    return lowerCase(std::filesystem::path(path).extension().string());
}

QSizeF parseInches(const std::string& size, int dpi) {
    const std::map<std::string, double> unitsPerInch{
        {"mm", millimetresPerInch}, {"cm", millimetresPerInch / 10}, {"in", 1}, {"px", dpi}};
    const std::string text = lowerCase(trim(size));
    const std::size_t unitStart = text.size() - std::min<std::size_t>(text.size(), 2);
    const auto unit = unitsPerInch.find(text.substr(unitStart));
    const Names sides = split(text.substr(0, unitStart), 'x');
    if (unit == unitsPerInch.end() || sides.size() != 2) {
        throw Error("the size {} is not like 170x90mm, 6x4in or 1600x900px", excerpt(size));
    }
    const QSizeF inches = QSizeF(parseNumber(sides[0]), parseNumber(sides[1])) / unit->second;
    constexpr Range sensible{0.5, 200};
    if (!sensible.contains(inches.width()) || !sensible.contains(inches.height())) {
        throw Error("the size {} is not from 0.5 to 200 inches a side at {} dpi", excerpt(size), dpi);
    }
    return inches;
}

struct Page {
    QSizeF inches;
    QSizeF layout;
};

Page pageFor(const FigureFile& file, const Figure& figure) {
    const QSizeF natural = figure.naturalSize();
    const QSizeF inches = file.size.empty() ? natural / layoutUnitsPerInch : parseInches(file.size, file.dpi);
    const QSizeF tightest = natural * tightestLayout;
    return {inches, inches * std::max({layoutUnitsPerInch, tightest.width() / inches.width(),
                                       tightest.height() / inches.height()})};
}

QImage paintImage(const Figure& figure, QSizeF layout, QSizeF inches, int dpi) {
    const QSizeF pixels = inches * dpi;
    if (pixels.width() * pixels.height() > mostPixels || std::max(pixels.width(), pixels.height()) > 32000) {
        throw Error("an image of {:.0f} x {:.0f} pixels is too large; lower the size or the dpi", pixels.width(),
                    pixels.height());
    }
    QImage image(pixels.toSize(), QImage::Format_RGB32);
    if (image.isNull()) {
        throw Error("there is not enough memory for the image");
    }
    figure.paint(image, layout, image.width() / layout.width());
    const int dotsPerMetre = qRound(dpi * 1000 / millimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray paintSvg(const Figure& figure, QSizeF layout, QSizeF inches) {
    constexpr int hundredthsOfMillimetrePerInch = 2540;
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(hundredthsOfMillimetrePerInch);
    svg.setSize((inches * hundredthsOfMillimetrePerInch).toSize());
    svg.setViewBox(QRectF(QPointF(), layout));
    // Qt 6.4 does not escape the title and later ones do, so it gets nothing that needs escaping.
    svg.setTitle("Ringside figure");
    svg.setDescription("");
    figure.paint(svg, layout, 1);
    return QByteArray(buffer.data())
        .replace(R"(font-family="Liberation Sans")", R"(font-family="Liberation Sans, Arial, Helvetica, sans-serif")");
}

QByteArray paintPdf(const Figure& figure, QSizeF layout, QSizeF inches) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Ringside");
    pdf.setTitle(figure.scene().title);
    pdf.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    figure.paint(pdf, layout, pdf.width() / layout.width());
    return buffer.data();
}

void write(const std::string& path, const QByteArray& bytes) {
    replaceFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace

void FigureFile::check() const {
    if (!isOneOf(suffixOf(path), Spellings{".png", ".svg", ".pdf"})) {
        throw Error("{}: the name must end in .png, .svg or .pdf", path);
    }
    if (dpi < 30 || dpi > 2400) {
        throw Error("the dpi must be from 30 to 2400, not {}", dpi);
    }
    if (!size.empty()) {
        parseInches(size, dpi);
    }
}

double FigureFile::textPoints(const Figure& figure) const {
    const Page page = pageFor(*this, figure);
    return bodyTextSize * 72 * page.inches.width() / page.layout.width();
}

std::function<void()> FigureFile::paint(const Figure& figure) const {
    check();
    const Page page = pageFor(*this, figure);
    const QSizeF inches = page.inches;
    const QSizeF layout = page.layout;

    if (suffixOf(path) != ".png") {
        return
            [file = path, bytes = suffixOf(path) == ".svg" ? paintSvg(figure, layout, inches)
                                                           : paintPdf(figure, layout, inches)] { write(file, bytes); };
    }
    return [file = path, image = paintImage(figure, layout, inches, dpi)] {
        QBuffer buffer;
        if (!image.save(&buffer, "PNG")) {
            throw Error("{}: the image could not be encoded", file);
        }
        write(file, buffer.data());
    };
}

} // namespace ringside
