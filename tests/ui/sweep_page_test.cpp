#include "tests/ui/window_fixture.h"

#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QtTest/QTest>

#include <unistd.h>

namespace ringside {
namespace {

class SweepPageTest : public WindowTest {
protected:
    void plan(const std::string& tokens, const std::string& hidden) {
        click("newSweep");
        QTest::keyClick(&shown<QComboBox>("backend"), Qt::Key_End);
        type("ranks", "2");
        type("tokens", tokens);
        type("hidden", hidden);
        type("folder", pathOf("run"));
        ASSERT_TRUE(eventually([this] { return shown<QPushButton>("start").isEnabled(); }));
    }

    std::string labelText(const char* name) const { return shown<QLabel>(name).text().toStdString(); }
};

} // namespace

TEST_F(SweepPageTest, ATwoRankSweepEndsAsAStrategyMap) {
    plan("1..4", "256,512");
    EXPECT_THAT(labelText("planSummary"), AllOf(HasSubstr("CPU ranks"), HasSubstr("36 points")));
    click("start");
    FigureView& map = figureWith("of 6 points");
    EXPECT_THAT(map.figure().scene().subtitle.toStdString(), AllOf(HasSubstr("CPU ranks"), HasSubstr("2 ranks")));
    EXPECT_THAT(hoverAt(map, 0, {2, 1}), AllOf(HasSubstr("Runner-up"), HasSubstr("Message size\t4 KiB")));
    EXPECT_EQ(open("run/benchmark.tp2.host.csv").datasets.at(0)->table.rowCount(), 36);
}

TEST_F(SweepPageTest, StopShowsWhatWasFinishedAndLeavesNoRank) {
    plan("1..1024", "1..1024");
    click("start");
    ASSERT_TRUE(eventually([this] { return shown<QProgressBar>().value() >= 2; }));
    const std::vector<pid_t> ranks = ranksUnder(getpid());
    ASSERT_EQ(ranks.size(), 2);
    click("stop");
    figureWith("Fastest strategy");
    EXPECT_TRUE(eventually([&ranks] { return areGone(ranks); }));
    EXPECT_THAT(problemText(open("run")), HasSubstr("unfinished"));
}

TEST_F(SweepPageTest, APresetFillsTheFormAndStrategiesCanBeChosen) {
    plan("1", "8");
    QTest::keyClick(&shown<QComboBox>("preset"), Qt::Key_End);
    type("strategies", "mpi, twoshot");
    EXPECT_THAT(labelText("planSummary"),
                AllOf(HasSubstr("18 points: MPI, TWOSHOT"), HasSubstr("hidden 16384"), HasSubstr("cannot show")));
}

TEST_F(SweepPageTest, ABadPlanOrAUsedFolderIsRefused) {
    plan("1", "8");
    write("run/run.json", "mine");
    click("start");
    EXPECT_THAT(labelText("outcome"), HasSubstr("already holds run.json"));
    type("tokens", "8..2");
    EXPECT_THAT(labelText("planSummary"), HasSubstr("tokens: '8..2'"));
    EXPECT_FALSE(shown<QPushButton>("start").isEnabled());
}

} // namespace ringside
