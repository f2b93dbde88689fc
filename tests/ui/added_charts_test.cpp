#include "tests/ui/window_fixture.h"
#include "ui/launcher/progress_chart.h"
#include "ui/plot/interaction/figure_view.h"

#include <QChartView>
#include <QTest>
#include <QXYSeries>

namespace ringside {
namespace {

using testing::Contains;

class AddedCharts : public WindowTest {};

TEST_F(AddedCharts, AnUnknownCsvOpensAsAChartAndMoreCanBeAdded) {
    drop({write("own.csv", "kernel,seq_len,tflops\na,128,10\na,256,20\nb,128,30\nb,256,45\n")});
    EXPECT_THAT(hoverAt(figureWith("45"), 0, {256, 20}), AllOf(HasSubstr("256"), HasSubstr("\t20")));

    click("newChart");
    EXPECT_THAT(viewTitles(), Contains("Chart 2"));
    click("closePage");
    EXPECT_TRUE(QTest::qWaitFor([this] { return !viewTitles().contains("Chart 2"); }));
    press(Qt::Key_Z);
    EXPECT_TRUE(QTest::qWaitFor([this] { return viewTitles().contains("Chart 2"); }));
}

TEST(LiveProgress, ItShowsClocksOnlyWhereTheyAreKnownAndOnlyWhenRedrawn) {
    ProgressChart progress;
    const QList<QAbstractSeries*> series = progress.findChild<QChartView*>()->chart()->series();
    const auto pointsOf = [&series](int at) { return qobject_cast<QXYSeries*>(series.at(at))->points(); };
    progress.notePoint({});
    progress.notePoint({.conditions = {.smClockMhz = 1400}});
    EXPECT_EQ(pointsOf(0).back().y(), 0);
    progress.redraw();
    EXPECT_EQ(pointsOf(0).back().y(), 2);
    ASSERT_EQ(pointsOf(1).size(), 1);
    EXPECT_EQ(pointsOf(1).back().y(), 1400);
    EXPECT_TRUE(pointsOf(2).empty());
}

} // namespace
} // namespace ringside
