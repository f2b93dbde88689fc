#include "tests/support/scratch.h"
#include "tests/support/traces.h"
#include "tests/ui/window_fixture.h"
#include "ui/plot/interaction/figure_view.h"

#include <QTest>

namespace ringside {

namespace {

class Timeline : public WindowTest {
protected:
    /// Ten seconds, in which rank 1 is late for an all-reduce at 2 ms.
    void openJob() {
        write("job/0.json", InventedTrace(0, 2)
                                .step(1, 0, 5000)
                                .step(2, 5001, 1e7)
                                .kernel("gemm", 0, 900)
                                .allReduce(1000, 1100)
                                .kernel("gemm", 1e7, 100)
                                .json());
        write("job/1.json", InventedTrace(1, 2).step(1, 0, 5000).kernel("gemm", 0, 1900).allReduce(2000, 100).json());
        drop({pathOf("job")});
        clickView("Overlap");
    }

    static Range shownTime(FigureView& view) { return view.frames().front().x.range; }
};

} // namespace

TEST_F(Timeline, ABarOfTheOverlapLeadsToItsMoment) {
    openJob();
    FigureView& overlap = figureWith("Where the GPUs' time went");
    QTest::mouseDClick(&overlap, Qt::LeftButton, {}, overlap.frames().front().toPage(Position(500, 2)).toPoint());
    FigureView& view = figureWith("Timeline");
    EXPECT_LT(shownTime(view).high, 3000);

    EXPECT_THAT(hoverAt(view, 0, {1500, 0.85}), AllOf(HasSubstr("all_reduce"), HasSubstr("Comes last\trank 1")));
    EXPECT_EQ(view.linkedHovers().size(), 2);
}

TEST_F(Timeline, KeysZoomToAMicrosecondAndPan) {
    openJob();
    figureWith("Where the GPUs' time went");
    clickView("Timeline");
    FigureView& view = figureWith("Timeline");
    for (int turn = 0; turn < 45; ++turn) {
        QTest::keyClick(&view, Qt::Key_W);
    }
    const Range deepest = shownTime(view);
    EXPECT_NEAR(deepest.high - deepest.low, 1, 1e-6);
    EXPECT_EQ(view.frames().front().y.range, view.figure().chart().panels.front().y.range);
    QTest::keyClick(&view, Qt::Key_D);
    EXPECT_NEAR(shownTime(view).low - deepest.low, 0.2, 1e-3);
    QTest::keyClick(&view, Qt::Key_S);
    EXPECT_GT(shownTime(view).high - shownTime(view).low, 1.5);
}

TEST_F(Timeline, ADraggedRangeFiltersTheOtherViews) {
    openJob();
    figureWith("Where the GPUs' time went");
    clickView("Timeline");
    FigureView& view = figureWith("Timeline");
    const Frame frame = view.frames().front();
    const QPoint end = frame.rect.center().toPoint() + QPoint(qRound(frame.rect.width() / 2) + 5, 0);
    QTest::mousePress(&view, Qt::LeftButton, {}, frame.rect.center().toPoint());
    movePointer(view, end, Qt::LeftButton);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
    clickView("Overlap");
    EXPECT_THAT(figureWith("only where time in the job").figure().chart().finding, HasSubstr("Of a step of 100 µs"));
}

} // namespace ringside
