#include "core/views/analysis_chart.h"
#include "core/workspace/workspace.h"
#include "tests/support/documents.h"
#include "tests/ui/example_figures.h"
#include "ui/common/window_wording.h"
#include "ui/export/figure_file.h"

#include <QImage>

namespace ringside {
namespace {

class Export : public ScratchTest {
protected:
    std::string exported(const Figure& figure, const std::string& name, const std::string& size = {}) const {
        paintFile(pathOf(name), figure, {size, 100})();
        return pathOf(name);
    }
};

// NOLINTNEXTLINE(misc-multiple-inheritance): this is how GoogleTest gives a fixture parameters.
class EveryFigure : public Export, public testing::WithParamInterface<std::string> {};

} // namespace

TEST_P(EveryFigure, IsWrittenAtItsSizeWithTextAsText) {
    const Figure figure = exampleFigureOfKey(GetParam());
    const std::string title = figure.chart().title;
    EXPECT_EQ(QImage(QString::fromStdString(exported(figure, "a.png", "800x500px"))).size(), QSize(800, 500));
    EXPECT_THAT(svgText(exported(figure, "a.svg", "170x90mm")), HasSubstr(title));
    EXPECT_THAT(contentOf(pathOf("a.svg")), HasSubstr(R"(width="170mm" height="90mm")"));
    EXPECT_THAT(Program("pdftotext", {exported(figure, "a.pdf", "8x5in"), "-"}).finish().out, HasSubstr(title));
    EXPECT_THAT(Program("pdfinfo", {pathOf("a.pdf")}).finish().out, HasSubstr("576 x 360 pts"));
    EXPECT_THAT(contentOf(pathOf("a.pdf")), Not(HasSubstr("/Subtype /Image")));
}

TEST_P(EveryFigure, KeepsItsMarksInsideItsPanelsWhenZoomed) {
    Figure figure = exampleFigureOfKey(GetParam());
    for (std::size_t at = 0; at < figure.chart().panels.size(); ++at) {
        const Panel& panel = figure.chart().panels[at];
        figure.zoomTo(at,
                      {{panel.x.valueAt(0.3), panel.x.valueAt(0.65)}, {panel.y.valueAt(0.1), panel.y.valueAt(0.96)}});
    }
    // Nothing is clipped by the painter, so what holds for an image holds for SVG. Axes and their text are grey.
    QImage image(1100, 800, QImage::Format_RGB32);
    const std::vector<Frame> frames = figure.paint(image, image.size(), 1);
    int inside = 0;
    int outside = 0;
    const int right =
        figure.chart().colourBar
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

TEST_P(EveryFigure, FitsOneColumnWithLegibleText) {
    const Figure figure = exampleFigureOfKey(GetParam());
    const Svg svg = parseSvg(contentOf(exported(figure, "a.svg", "one-column")));
    EXPECT_NEAR(svg.millimetres.width(), 85, 0.01);
    EXPECT_LE(svg.millimetres.height(), 229);
    const double pointsPerUnit = 85 / 25.4 * 72 / svg.viewBox.width();
    ASSERT_FALSE(svg.texts.empty());
    for (const Svg::Text& text : svg.texts) {
        EXPECT_GE(text.size * pointsPerUnit, 4.5) << text.words;
    }
    EXPECT_GE(pageFor(figure, {"one-column"}).textPoints(), 6);
    for (const QRectF& word : wordsOfPdf(exported(figure, "a.pdf", "one-column"))) {
        EXPECT_GE(word.left(), 0);
        EXPECT_LE(word.right(), 241);
    }
}

INSTANTIATE_TEST_SUITE_P(Export, EveryFigure, testing::ValuesIn(figureViews()),
                         [](const auto& test) { return keyOf(test.param); });

TEST_F(Export, PanelsWrapInANarrowPage) {
    const Figure figure = exampleFigure("heatmap");
    const auto columnsAt = [&figure](const char* size) {
        QImage image(10, 10, QImage::Format_RGB32);
        const std::vector<Frame> frames = figure.paint(image, pageFor(figure, {size}).layout, 1);
        return std::ranges::count(frames, frames.front().rect.top(),
                                  [](const Frame& frame) { return frame.rect.top(); });
    };
    EXPECT_EQ(columnsAt("one-column"), 1);
    EXPECT_GT(columnsAt("slide"), 1);
}

TEST_F(Export, AZoomedSvgHasNoCellBeyondItsAxes) {
    write("s.csv",
          std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,1\n2,float32,8,2,1,A,NONE,2\n2,float32,16,4,1,A,NONE,3\n");
    const Figure figure(chartOf(analyseSlice(open().datasets, {.view = "strategy-map"}), {}, windowSentence),
                        {{everyPanel, {{0, 1}, {-0.25, 0.25}}}});
    QImage image(10, 10, QImage::Format_RGB32);
    const QRectF axes = figure.paint(image, pageFor(figure, {}).layout, 1).front().rect;
    std::vector<QRectF> cells = parseSvg(contentOf(exported(figure, "a.svg"))).rectsByFill["#0072b2"];
    std::erase_if(cells, [](const QRectF& rect) { return rect.width() == 11; }); // The legend's.
    ASSERT_EQ(cells.size(), 2);
    for (const QRectF& cell : cells) {
        EXPECT_TRUE(axes.adjusted(-0.1, -0.1, 0.1, 0.1).contains(cell));
        EXPECT_NEAR(cell.width(), axes.width() / 2, 0.1);
    }
}

TEST_F(Export, ANarrowStrategyMapNamesEachWinnerByALetter) {
    std::string rows = sweepHeader;
    for (int tokens = 1; tokens <= 24; ++tokens) {
        rows += fmt::format("2,float32,{0},{1},1,NCCL,NONE,{2}\n2,float32,{0},{1},1,NCCL_N,NONE,10.5\n", 4 * tokens,
                            tokens, tokens);
    }
    write("s.csv", rows);
    const Figure figure(chartOf(analyseSlice(open().datasets, {.view = "strategy-map"}), {}, windowSentence), {});
    const Svg svg = parseSvg(contentOf(exported(figure, "a.svg", "one-column")));
    EXPECT_EQ(std::ranges::count(svg.texts, "N", &Svg::Text::words), 10);
    EXPECT_EQ(std::ranges::count(svg.texts, "C", &Svg::Text::words), 14);
    EXPECT_THAT(svgText(pathOf("a.svg")), AllOf(HasSubstr("N: NCCL ("), HasSubstr("C: NCCL_N (")));
}

TEST_F(Export, LabelsCanBeChangedAndPartsHidden) {
    Analysis analysis =
        analyseSlice(openPaths({examplePath("invented.tp8.sm90.csv")}).front().datasets, {.view = "regret"});
    const auto textWith = [&](const Edits& edits) {
        analysis.spec.edits = edits;
        return svgText(exported({printedChart(analysis), {}}, "a.svg"));
    };
    EXPECT_THAT(textWith({.x = {.title = "Batch"}, .hiddenParts = {"title", "finding"}}),
                AllOf(HasSubstr("Batch"), HasSubstr("8 ranks"), HasSubstr("Source: invented"), Not(HasSubstr("Tokens")),
                      Not(HasSubstr("Percent behind")), Not(HasSubstr("loses least"))));
    EXPECT_THAT(textWith({.hiddenParts = {"caption"}}), AllOf(Not(HasSubstr("8 ranks")), Not(HasSubstr("Source:"))));
}

TEST_F(Export, TextFromAFileStaysText) {
    write("s.csv", std::string(sweepHeader) + "2,float32,4,1,1,<b>A&B\x01</b>,NONE,10\n");
    const Figure figure(
        printedChart(analyseSlice(open().datasets, {.view = "heatmap", .edits = {.title = "]]> & <i>"}})), {});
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
