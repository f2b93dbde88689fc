#include "core/workspace/workspace.h"
#include "tests/support/program.h"
#include "ui/export/figure_file.h"
#include "ui/figures/scenes/scenes.h"

#include <QImage>
#include <QXmlStreamReader>

namespace ringside {
namespace {

class Export : public ScratchTest {
protected:
    static Figure exampleFigure(const std::string& view, std::optional<Kind> kind = {}) {
        return {sceneOf(analyseSlice(openPaths({examplePath("")}).front().datasets, {.view = view, .kind = kind})), {}};
    }

    std::string exported(const Figure& figure, const std::string& name, const std::string& size = {}) const {
        FigureFile{pathOf(name), size, 100}.paint(figure)();
        return pathOf(name);
    }
};

class EveryFigure : public Export, public testing::WithParamInterface<std::string> {};

/// The text of an SVG, which must be well formed and free of bitmaps.
std::string svgText(const std::string& path) {
    QXmlStreamReader svg(QByteArray::fromStdString(contentOf(path)));
    std::string text;
    while (!svg.atEnd()) {
        if (svg.readNext() == QXmlStreamReader::Characters) {
            text += svg.text().toString().toStdString();
        }
        EXPECT_NE(svg.name(), u"image");
    }
    EXPECT_FALSE(svg.hasError()) << svg.errorString().toStdString();
    return text;
}

Names figureViews() {
    Names names;
    for (const View& view : allViews()) {
        if (view.sliceColumns) {
            names.push_back(viewKey(view));
        }
    }
    return names;
}

} // namespace

TEST_P(EveryFigure, IsWrittenAtItsSizeWithTextAsText) {
    const Figure figure = exampleFigure(split(GetParam(), '/').back(), kindNamed(split(GetParam(), '/').front()));
    const std::string title = figure.scene().title.toStdString();
    EXPECT_EQ(QImage(QString::fromStdString(exported(figure, "a.png", "800x500px"))).size(), QSize(800, 500));
    EXPECT_THAT(svgText(exported(figure, "a.svg", "170x90mm")), HasSubstr(title));
    EXPECT_THAT(contentOf(pathOf("a.svg")), HasSubstr(R"(width="170mm" height="90mm")"));
    EXPECT_THAT(Program("pdftotext", {exported(figure, "a.pdf", "8x5in"), "-"}).finish().out, HasSubstr(title));
    EXPECT_THAT(Program("pdfinfo", {pathOf("a.pdf")}).finish().out, HasSubstr("576 x 360 pts"));
    EXPECT_THAT(contentOf(pathOf("a.pdf")), Not(HasSubstr("/Subtype /Image")));
}

TEST_P(EveryFigure, KeepsItsMarksInsideItsPanelsWhenZoomed) {
    Figure figure = exampleFigure(split(GetParam(), '/').back(), kindNamed(split(GetParam(), '/').front()));
    for (std::size_t at = 0; at < figure.scene().panels.size(); ++at) {
        const Panel& panel = figure.scene().panels[at];
        figure.zoomTo(at,
                      {{panel.x.valueAt(0.3), panel.x.valueAt(0.6)}, {panel.y.valueAt(0.1), panel.y.valueAt(0.96)}});
    }
    // Nothing is clipped by the painter, so what holds for an image holds for SVG. Axes and their text are grey.
    QImage image(1100, 800, QImage::Format_RGB32);
    const std::vector<Frame> frames = figure.paint(image, image.size(), 1);
    int inside = 0;
    int outside = 0;
    const int right =
        figure.scene().colourBar
            ? qRound(std::ranges::max(frames, {}, [](const Frame& frame) { return frame.rect.right(); }).rect.right()) +
                  8
            : image.width();
    for (int y = qRound(frames.front().rect.top()); y < image.height(); ++y) {
        for (int x = 0; x < right; ++x) {
            const QColor colour = image.pixelColor(x, y);
            if (colour.saturation() * colour.value() < 40 * 255) {
                continue;
            }
            ++(std::ranges::any_of(frames,
                                   [=](const Frame& frame) { return frame.rect.adjusted(-7, -7, 7, 7).contains(x, y); })
                   ? inside
                   : outside);
        }
    }
    EXPECT_GT(inside, 0);
    EXPECT_EQ(outside, 0);
}

INSTANTIATE_TEST_SUITE_P(Export, EveryFigure, testing::ValuesIn(figureViews()),
                         [](const auto& test) { return keyOf(test.param); });

TEST_F(Export, TextFromAFileStaysText) {
    write("s.csv", std::string(sweepHeader) + "2,float32,4,1,1,<b>A&B\x01</b>,NONE,10\n");
    const Figure figure(sceneOf(analyseSlice(open().datasets, {.view = "heatmap", .title = "]]> & <i>"})), {});
    EXPECT_THAT(svgText(exported(figure, "a.svg")), AllOf(HasSubstr("<b>A&B </b>"), HasSubstr("]]> & <i>")));
}

TEST_F(Export, AnImpossibleSizeIsRefusedAndTheOldFileStays) {
    write("a.png", "old");
    for (const char* size : {"170x90", "0x0mm", "-5x5in", "big", "1x2x3in", "900x900in"}) {
        EXPECT_THAT(errorOf([&] { exported(exampleFigure("regret"), "a.png", size); }), HasSubstr(size));
    }
    EXPECT_EQ(contentOf(pathOf("a.png")), "old");
}

} // namespace ringside
