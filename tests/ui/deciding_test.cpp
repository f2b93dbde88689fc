#include "tests/ui/window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

namespace ringside {
namespace {

class Deciding : public WindowTest {};

} // namespace

TEST_F(Deciding, ABaselineIsComparedWithWhatIsOpenedNextAndIsKeptInAWorkspace) {
    const std::string before = write("before.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,100\n");
    drop({before});
    figureWith("2 ranks");
    press(Qt::Key_B);
    drop({write("after.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,150\n")});
    EXPECT_THAT(hoverAt(figureWith("1 worse"), 0, {0, 0}), AllOf(HasSubstr("+50\u00a0%"), HasSubstr("assumed")));

    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), HasSubstr("plot compare --baseline '" + before));
    press(Qt::Key_S);
    chooseFile(pathOf("study.ringside"));
    EXPECT_THAT(runRingside({"table", pathOf("study.ringside")}).out, HasSubstr("100,150,50,worse"));
    const std::string tonight = write("tonight.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,50\n");
    EXPECT_THAT(runRingside({"table", pathOf("study.ringside"), tonight}).out, HasSubstr("100,50,-50,better"));
}

TEST_F(Deciding, ALimitIsPickedByItsTitleAndAMistypedNumberIsNotTaken) {
    drop({examplePath("invented-serving")});
    clickView("Pareto");
    figureWith("Pareto frontier");
    click("limits");
    EXPECT_EQ(shown<QComboBox>("measure1").currentText(), "Time to first token, p99 (ms)");
    type("number1", "soon");
    EXPECT_FALSE(shown<QPushButton>("accept").isEnabled());
    type("number1", "1");
    click("accept");
    EXPECT_EQ(figureWith("No configuration meets time to first token, p99 < 1 ms").figure().chart().panels.size(), 1);
}

TEST_F(Deciding, TheTuningTableIsSavedAsTheCommandPrintsIt) {
    drop({examplePath("invented.tp8.sm90.csv")});
    figureWith("Fastest strategy");
    clickView("Tuning");
    figureWith("behind the fastest on average");
    click("saveTuning");
    chooseFile(pathOf("table.json"));
    ASSERT_TRUE(eventually([this] { return !contentOf(pathOf("table.json")).empty(); }));
    EXPECT_EQ(contentOf(pathOf("table.json")),
              runRingside({"tune", examplePath("invented.tp8.sm90.csv"), "--format", "json"}).out);
}

TEST_F(Deciding, ALogsSizesFillTheSweepPage) {
    drop({write("job.log", "[Rank 0] comm op: all_reduce | time (ms): 8.00 | msg size: 20.0 KB |\n")});
    figureWith("Latency of each collective");
    clickView("Breakdown");
    click("sweepLike");
    EXPECT_EQ(shown<QLineEdit>("tokens").text().toStdString(), "2,3");
}

TEST_F(Deciding, AListOfSettingsIsWideEnoughForItsText) {
    drop({examplePath("invented.tp8.sm90.csv")});
    figureWith("Fastest strategy");
    const auto& list = shown<QComboBox>("y");
    EXPECT_TRUE(eventually([&list] { return list.width() >= list.sizeHint().width(); }));
}

} // namespace ringside
