#include "core/base/units.h"
#include "core/views/analysis_chart.h"
#include "tests/support/program.h"
#include "ui/common/window_wording.h"
#include "ui/plot/figure.h"
#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"
#include "ui/plot/ticks.h"

#include <QImage>

namespace ringside {
namespace {

class Figures : public ScratchTest {
protected:
    /// Paints a view of the scratch folder.
    void draw(const ViewSpec& spec) {
        figure = Figure(chartOf(analyseSlice(open().datasets, spec), {}, windowSentence), spec.zoom);
        frames = figure.paint(image, image.size(), 1);
    }

    /// Off centre, where a cell has no text.
    QColor cellColour(std::size_t panel, double x, double y) const {
        return image.pixelColor(frames.at(panel).toPage(Position(x + 0.3, y + 0.3)).toPoint());
    }

    Figure figure;
    QImage image{900, 600, QImage::Format_RGB32};
    std::vector<Frame> frames;
};

const std::string twoStrategies = std::string(sweepHeader) +
                                  "2,float32,4,1,1,NCCL,NONE,10\n2,float32,8,2,1,NCCL,NONE,40\n2,float32,4,1,1,ONESHOT,"
                                  "NONE,40\n2,float32,8,2,1,ONESHOT,NONE,20\n";

} // namespace

TEST_F(Figures, HeatmapPanelsShareOneScale) {
    write("s.csv", twoStrategies);
    draw({.view = "heatmap"});
    EXPECT_EQ(cellColour(0, 0, 0), colourOf(Paint::along(Paint::Source::CoolRamp, 0)));
    EXPECT_EQ(cellColour(0, 1, 0), colourOf(Paint::along(Paint::Source::CoolRamp, 1)));
    EXPECT_EQ(cellColour(1, 0, 0), colourOf(Paint::along(Paint::Source::CoolRamp, 1)));
    EXPECT_EQ(cellColour(1, 1, 0), colourOf(Paint::along(Paint::Source::CoolRamp, 0.5)));
}

TEST_F(Figures, AStrategyKeepsItsColourWhateverElseIsShown) {
    write("s.csv", twoStrategies);
    draw({.view = "strategy-map"});
    const QColor oneShot = cellColour(0, 1, 0);
    EXPECT_NE(oneShot, cellColour(0, 0, 0));
    draw({.view = "strategy-map", .where = {Filter::parse("tokens=2")}});
    EXPECT_EQ(cellColour(0, 0, 0), oneShot);
}

TEST_F(Figures, ACellWithNoTimeHasNoColourOfTheScale) {
    write("s.csv", std::string(sweepHeader) +
                       "2,float32,4,1,1,A,NONE,10\n2,float32,8,2,1,A,NONE,0\n2,float32,8,1,2,A,NONE,20\n");
    draw({.view = "heatmap"});
    const QColor skipped = cellColour(0, 1, 0);
    const QColor missing = cellColour(0, 1, 1);
    EXPECT_NE(skipped, missing);
    EXPECT_LT(std::max(skipped.saturation(), missing.saturation()), 20);
}

TEST_F(Figures, QtChartsLinesAgreeWithTheFrameThatHoverUses) {
    write("log.csv", "comm_type,msg_size,_elapsed_time\nreduce,8,1\nepoch_end,0,9\nepoch_end,0,10\nepoch_end,0,"
                     "14\nepoch_end,0,12\n");
    draw({.view = "iterations"});
    // Enlarged, so that the line covers the whole pixel.
    QImage large(image.size() * 4, QImage::Format_RGB32);
    frames = figure.paint(large, image.size(), 4);
    EXPECT_EQ(large.pixelColor((4 * frames.at(0).toPage(Position(1.5, 12'000))).toPoint()), colours().blue);
}

TEST_F(Figures, ATimeOfZeroIsDrawnOnALogAxis) {
    write("job.log",
          "comm op: reduce | time (ms): 0.00 | msg size: 0B |\ncomm op: reduce | time (ms): 4.00 | msg size: 0B |\n");
    draw({.view = "boxplot"});
    for (const Line& line : figure.chart().panels.at(0).lines) {
        EXPECT_TRUE(frames.at(0).shows(line.points.back()));
    }
    EXPECT_THAT(join(figure.chart().notes, " "), HasSubstr("Times of 0"));
}

TEST(Frame, CutsLinesAtItsEdges) {
    const Frame frame{QRectF(0, 0, 10, 10), {.range = {0, 10}}, {.range = {0, 10}}};
    const std::vector<QPolygonF> stretches =
        frame.toPage(std::vector<Position>{{-5, 5}, {5, 5}, {5, 15}, {7, 15}, {7, 5}});
    ASSERT_EQ(stretches.size(), 2);
    EXPECT_EQ(stretches[0], QPolygonF({{0, 5}, {5, 5}, {5, 0}}));
    EXPECT_EQ(stretches[1], QPolygonF() << QPointF(7, 0) << QPointF(7, 5));
}

TEST(Lettering, ANumberStaysWithItsUnit) {
    const QString text = "Up to 2 KiB in 3.5 µs at 40 GB/s, in 2 steps";
    const QFont font = figureFont(bodyTextSize);
    const int whole = static_cast<int>(textSize(font, text).width());
    for (int width = 60; width < whole - 2; ++width) {
        const QStringList lines = wrappedLines(font, text, width);
        EXPECT_GT(lines.size(), 1) << width;
        EXPECT_EQ(lines.join(""), text) << width;
        EXPECT_THAT(lines.join('|').toStdString(), AllOf(HasSubstr("2 KiB"), HasSubstr("3.5 µs"), HasSubstr("40 GB")));
    }
}

TEST(Ticks, AreInRangeAndDifferentAtAnyZoom) {
    for (const Axis::Scale scale : {Axis::Scale::Linear, Axis::Scale::Log}) {
        for (const Range range : {Range{1, 1e9}, Range{0.3, 42}, Range{206, 209}, Range{1910.01, 1910.02}}) {
            QStringList labels;
            for (const Ticks::Tick& tick :
                 ticksOf({.scale = scale, .range = range, .format = formatDurationPrecisely}, 200, Qt::Vertical)
                     .ticks) {
                EXPECT_TRUE(tick.value > range.low * 0.999999 && tick.value < range.high * 1.000001);
                labels << tick.label;
            }
            EXPECT_GE(labels.size(), 2);
            EXPECT_EQ(labels.removeDuplicates(), 0) << range.low;
        }
    }
}

} // namespace ringside
