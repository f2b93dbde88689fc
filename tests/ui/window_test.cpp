#include "tests/ui/window_fixture.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QThreadPool>
#include <QTreeWidget>
#include <QtTest/QTest>

#include <filesystem>

namespace ringside {
namespace {

class Window : public WindowTest {
protected:
    static void turnWheel(FigureView& view, QPointF place, int notches) {
        QWheelEvent wheel(place, view.mapToGlobal(place), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
    }

    std::string sweep =
        write("sweep.csv", std::string(sweepHeader) +
                               "2,float32,4,1,1,A,NONE,10\n2,float32,4,1,1,B,NONE,12.5\n2,float32,8,2,1,A,"
                               "NONE,30.125\n2,float32,8,2,1,B,NONE,20\n4,float32,4,1,1,C,NONE,3\n");
};

} // namespace

TEST_F(Window, ADroppedSweepOpensAsAStrategyMapWithHoverValues) {
    drop({sweep});
    EXPECT_THAT(hoverAt(figureWith("Fastest strategy"), 0, {0, 0}),
                AllOf(testing::StartsWith("A\n"), HasSubstr("Latency\t10 µs"), HasSubstr("25 %")));
    EXPECT_EQ(viewTitles(), QStringList({"Strategy map", "Behind best", "Tuning", "Heatmap", "Curves"}));
    clickView("Heatmap");
    EXPECT_THAT(hoverAt(figureWith("Latency by strategy"), 0, {1, 0}),
                AllOf(HasSubstr("Tokens\t2"), HasSubstr("30.125 µs")));
}

TEST_F(Window, ABadFileIsExplainedAndTheOthersStillOpen) {
    drop({write("broken.csv", sweepHeader), sweep});
    figureWith("Fastest strategy");
    const QTreeWidgetItem* problem = shown<QTreeWidget>("problemList").topLevelItem(0);
    EXPECT_THAT(problem->text(0).toStdString(), HasSubstr("broken.csv"));
    EXPECT_THAT(problem->text(2).toStdString(), HasSubstr("no usable measurements"));
}

TEST_F(Window, ASourcesProblemsComeBackWithIt) {
    drop({write("torn.csv", contentOf(sweep) + "2,float32")});
    figureWith("Fastest strategy");
    drop({examplePath("invented-training.csv")});
    figureWith("Parallelism");
    EXPECT_FALSE(visible<QTreeWidget>("problemList"));
    QTest::keyClick(&shown<QTreeWidget>("sources"), Qt::Key_Home);
    EXPECT_THAT(shown<QTreeWidget>("problemList").topLevelItem(0)->text(2).toStdString(), HasSubstr("cut short"));
}

TEST_F(Window, FileOpenReadsTheChosenFile) {
    window.findChild<QAction*>("open")->trigger();
    chooseFile(sweep);
    EXPECT_EQ(figureWith("Fastest strategy").figure().chart().panels.size(), 1);
}

TEST_F(Window, AnotherSliceCanBeChosen) {
    drop({sweep});
    figureWith("2 ranks");
    QTest::keyClick(&shown<QComboBox>("slice"), Qt::Key_Down);
    EXPECT_THAT(hoverAt(figureWith("4 ranks"), 0, {0, 0}), testing::StartsWith("C\n"));
}

TEST_F(Window, TheWheelZoomsAboutThePointerDraggingPansAndResetShowsAll) {
    drop({sweep});
    figureWith("Fastest strategy");
    clickView("Heatmap");
    FigureView& view = figureWith("Latency by strategy");
    const Frame whole = view.frames().at(0);
    turnWheel(view, whole.toPage(Position(1, 0)), 3);
    const Range zoomed = view.frames().at(0).x.range;
    EXPECT_NEAR(zoomed.high - zoomed.low, 2 * 0.8 * 0.8 * 0.8, 1e-6);
    EXPECT_NEAR(view.frames().at(0).x.fractionOf(1), whole.x.fractionOf(1), 1e-6);
    EXPECT_EQ(view.frames().at(1).x.range, zoomed);

    const QPoint start = whole.rect.center().toPoint();
    QTest::mousePress(&view, Qt::LeftButton, {}, start);
    movePointer(view, start + QPoint(5000, 0), Qt::LeftButton);
    QTest::mouseRelease(&view, Qt::LeftButton);
    EXPECT_NEAR(view.frames().at(0).x.range.low, whole.x.range.low, 1e-9);

    click("resetZoom");
    EXPECT_EQ(view.frames().at(0).x.range, whole.x.range);
}

TEST_F(Window, TheExamplesShowEveryViewWithHoverValues) {
    click("examples");
    clickView("Strategy map");
    figureWith("Fastest strategy");
    ASSERT_EQ(viewTitles().size(), 26);

    clickView("Boxplots");
    FigureView& boxes = figureWith("by message size");
    EXPECT_THAT(hoverAt(boxes, 0, {0.4, boxes.frames().at(0).y.valueAt(0.5)}),
                AllOf(HasSubstr("Calls\t"), HasSubstr("Median\t")));
    clickView("Iterations");
    FigureView& iterations = figureWith("Iteration time");
    EXPECT_THAT(hoverAt(iterations, 0, iterations.figure().chart().panels.at(0).dots.at(1).at),
                HasSubstr("Iteration 2"));
    clickView("Pareto");
    FigureView& pareto = figureWith("Pareto");
    EXPECT_THAT(hoverAt(pareto, 0, pareto.figure().chart().panels.at(0).dots.at(0).at),
                AllOf(HasSubstr("Concurrency\t1\n"), HasSubstr("tokens/s/GPU")));
    clickView("Parallel coordinates");
    FigureView& parallel = figureWith("Parallelism");
    const std::vector<Line>& lines = parallel.figure().chart().panels.at(0).lines;
    const Line& best = *std::ranges::max_element(lines, {}, &Line::width);
    EXPECT_THAT(hoverAt(parallel, 0, best.points.back()), testing::StartsWith("Place 1\n"));
}

TEST_F(Window, TheViewsFollowTheSelectedSource) {
    drop({sweep});
    figureWith("Fastest strategy");
    drop({examplePath("invented-training.csv")});
    figureWith("Parallelism");
    clickItem(shown<QTreeWidget>("sources"), "sweep.csv");
    figureWith("Fastest strategy");
    window.findChild<QAction*>("closeSources")->trigger();
    EXPECT_EQ(viewTitles(), QStringList({"Parallel coordinates", "Scaling"}));
}

TEST_F(Window, LoadingLeavesTheWindowFreeAndCanBeCancelled) {
    drop({sweep});
    EXPECT_TRUE(viewTitles().isEmpty());
    click("cancelLoading");
    QThreadPool::globalInstance()->waitForDone();
    drop({examplePath("invented-training.csv")});
    figureWith("Parallelism");
    EXPECT_EQ(shown<QTreeWidget>("sources").topLevelItemCount(), 1);
}

} // namespace ringside
