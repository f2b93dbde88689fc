#include "ui/export/figure_file.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "ui/export/pdf_document.h"
#include "ui/export/png.h"
#include "ui/plot/canvas.h"
#include "ui/plot/lettering.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <sys/mman.h>

#include <filesystem>

namespace ringside {
namespace {

constexpr double mostPixels = 400e6;

/// Faulting in a large image 4 KiB at a time takes longer than painting it.
void askForLargePages(QImage& image) {
    constexpr std::size_t largePage = std::size_t{2} << 20U;
    void* start = image.bits();
    auto size = static_cast<std::size_t>(image.sizeInBytes());
    if (std::align(largePage, largePage, start, size)) {
        madvise(start, size, MADV_HUGEPAGE);
    }
}

void fillDevice(QPaintDevice& device, const Drawing& figure, const Page& page, double scale) {
    Canvas canvas(device, scale);
    figure.fill(canvas, page.layout);
}

std::string paintPdf(const Drawing& figure, const Page& page) {
    PdfDocument pdf(plainText(figure.title()), page.inches, page.layout.width());
    figure.fill(pdf.canvas(), page.layout);
    return pdf.finish();
}

} // namespace

std::string formatOf(const std::string& path) {
    const std::string suffix = std::filesystem::path(path).extension();
    return suffix.empty() ? "" : lowerCase(suffix.substr(1));
}

void checkFigurePath(const std::string& path) {
    if (!isOneOf(formatOf(path), figureFormats)) {
        throw Error("{}: the name must end in .png, .svg or .pdf", path);
    }
}

QImage paintImage(const Drawing& figure, const Page& page, int dpi) {
    const QSizeF pixels = page.inches * dpi;
    if (pixels.width() * pixels.height() > mostPixels || std::max(pixels.width(), pixels.height()) > 32000) {
        throw Error("an image of {:.0f} x {:.0f} pixels is too large; lower the size or the dpi", pixels.width(),
                    pixels.height());
    }
    QImage image(pixels.toSize(), QImage::Format_RGB32);
    if (image.isNull()) {
        throw Error("there is not enough memory for the image");
    }
    askForLargePages(image);
    // The figure's own paper covers the page, but for a last row that rounding may add.
    QPainter(&image).fillRect(0, image.height() - 2, image.width(), 2, Qt::white);
    fillDevice(image, figure, page, image.width() / page.layout.width());
    const int dotsPerMetre = qRound(dpi * 1000 / millimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

std::string paintSvg(const Drawing& figure, const Page& page) {
    constexpr int hundredthsOfMillimetrePerInch = 2540;
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(hundredthsOfMillimetrePerInch);
    svg.setSize((page.inches * hundredthsOfMillimetrePerInch).toSize());
    svg.setViewBox(QRectF(QPointF(), page.layout));
    // Qt 6.4 does not escape the title and later ones do, so it gets nothing that needs escaping.
    svg.setTitle("Ringside figure");
    svg.setDescription("");
    fillDevice(svg, figure, page, 1);

    // Half of what Qt writes repeats a default, or a font that each text states again. Quotes in text are escaped.
    static const QRegularExpression needless(
        R"svg( transform="matrix\(1,0,0,1,0,0\)"| (fill|stroke)-opacity="1"|\nfont-family="[^<>]*(?=>)|(?<=") font-style="normal" \n)svg");
    return QString::fromUtf8(buffer.data())
        .remove(needless)
        .replace(R"(font-family="Liberation Sans")", R"(font-family="Liberation Sans, Arial, Helvetica, sans-serif")")
        .toStdString();
}

Encoding paintAs(const std::string& format, const Drawing& figure, const PageSetup& options) {
    const Page page = pageFor(figure, options);
    if (format != "png") {
        return [bytes = format == "svg" ? paintSvg(figure, page) : paintPdf(figure, page)] { return bytes; };
    }
    return [image = paintImage(figure, page, options.dotsPerInch())] { return encodePng(image); };
}

std::function<void()> paintFile(const std::string& path, const Drawing& figure, const PageSetup& options) {
    checkFigurePath(path);
    return [path, encode = paintAs(formatOf(path), figure, options)] { replaceFile(path, encode()); };
}

} // namespace ringside
