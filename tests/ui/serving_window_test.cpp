#include "tests/support/simulated_server.h"
#include "tests/ui/window_fixture.h"

#include <QtTest/QTest>

namespace ringside {
namespace {

class ServingWindow : public WindowTest {
protected:
    void openRuns() {
        write("runs/cold/profile_export.jsonl", SimulatedServer{.requests = 100, .readyAtS = 3}.records(1));
        write("runs/warm/profile_export.jsonl", SimulatedServer{}.records(2));
        drop({pathOf("runs")});
        clickView("Pareto");
        figureWith("Pareto frontier");
    }
    static void openMarkAt(FigureView& view, Position place) {
        QTest::mouseDClick(&view, Qt::LeftButton, {}, view.frames().front().toPage(place).toPoint());
    }
};

TEST_F(ServingWindow, AParetoPointLeadsToItsRequests) {
    openRuns();
    FigureView& pareto = figureWith("Pareto frontier");
    openMarkAt(pareto, pareto.figure().chart().panels.at(0).dots.at(0).at);
    EXPECT_THAT(figureWith("Likely cause: a cold start").figure().chart().subtitle, HasSubstr("cold"));
}

TEST_F(ServingWindow, AnOutlierLeadsToItsRequests) {
    openRuns();
    clickView("Requests");
    FigureView& boxes = figureWith("of each request");
    const DotStack& outliers = boxes.figure().chart().panels.at(0).stacks.at(0);
    const double slowestMs = outliers.heights.back() / 1000;
    openMarkAt(boxes, {outliers.look.at.x, outliers.heights.back()});
    EXPECT_THAT(hoverAt(figureWith("Likely cause: a cold start"), 0, {0, slowestMs}), HasSubstr("Request at 0 s"));
}

TEST_F(ServingWindow, ADraggedRangeGetsFiguresOfItsOwn) {
    openRuns();
    clickView("Over time");
    FigureView& view = figureWith("The run over time");
    const Frame frame = view.frames().at(1);
    EXPECT_EQ(frame.rect.left(), view.frames().front().rect.left());
    const QPoint end = frame.rect.center().toPoint() + QPoint(80, 0);
    QTest::mousePress(&view, Qt::LeftButton, {}, frame.rect.center().toPoint());
    movePointer(view, end, Qt::LeftButton);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
    EXPECT_THAT(figureWith("alone, and not the whole run").figure().chart().finding, HasSubstr("tokens/s"));
}

} // namespace
} // namespace ringside
