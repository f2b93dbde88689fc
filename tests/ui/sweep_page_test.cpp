#include "core/catalog/statuses.h"
#include "tests/ui/window_fixture.h"
#include "ui/launcher/machine_map.h"
#include "ui/launcher/past_runs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTabWidget>
#include <QThreadPool>
#include <QTimer>
#include <QTreeWidget>
#include <QtTest/QTest>

#include <unistd.h>

namespace ringside {
namespace {

class SweepPageTest : public WindowTest {
protected:
    void plan(const std::string& tokens, const std::string& hidden) {
        press(Qt::Key_N);
        QTest::keyClick(&shown<QComboBox>("backend"), Qt::Key_End);
        type("ranks", "2");
        type("tokens", tokens);
        type("hidden", hidden);
        type("folder", pathOf("run"));
        ASSERT_TRUE(eventually([this] { return shown<QPushButton>("start").isEnabled(); }));
    }

    void showPastRuns() {
        auto& tabs = shown<QTabWidget>("live");
        tabs.setCurrentIndex(tabs.count() - 1);
        ASSERT_TRUE(eventually([this] { return shown<QTreeWidget>("pastRuns").topLevelItemCount() > 0; }));
    }

    std::string labelText(const char* name) const { return shown<QLabel>(name).text().toStdString(); }
};

} // namespace

TEST_F(SweepPageTest, ATwoRankSweepEndsAsAStrategyMap) {
    plan("1..4", "256,512");
    EXPECT_THAT(labelText("planSummary"), AllOf(HasSubstr("CPU ranks"), HasSubstr("42 points")));
    click("start");
    FigureView& map = figureWith("of 6 points");
    EXPECT_THAT(map.figure().chart().subtitle, AllOf(HasSubstr("CPU ranks"), HasSubstr("2 ranks")));
    EXPECT_THAT(hoverAt(map, 0, {2, 1}), AllOf(HasSubstr("Runner-up"), HasSubstr("Message size\t4 KiB")));
    EXPECT_EQ(open("run/benchmark.tp2.host.csv").datasets.at(0)->table.rowCount(), 42);
}

TEST_F(SweepPageTest, StopLeavesNoRankAndOffersWhatWasFinished) {
    plan("1..1024", "1..1024");
    click("start");
    ASSERT_TRUE(eventually([this] { return shown<QProgressBar>().value() >= 2; }));
    const std::vector<pid_t> ranks = ranksUnder(getpid());
    ASSERT_EQ(ranks.size(), 2);
    ASSERT_TRUE(eventually([this] { return !shown<FigureView>("liveFigure").figure().chart().panels.empty(); }));
    EXPECT_THAT(shown<QProgressBar>().text().toStdString(), testing::ContainsRegex("of 847 points, about .* left"));
    click("stop");
    clickOnceShown("openStopped");
    ASSERT_TRUE(eventually([this] { return visible<FigureView>("figure") != nullptr; }));
    figureWith("Fastest strategy");
    EXPECT_TRUE(eventually([&ranks] { return areGone(ranks); }));
    EXPECT_THAT(problemText(open("run")), HasSubstr("unfinished"));
}

TEST_F(SweepPageTest, ResumeStandsWhereStopWasAndEndsTheSweep) {
    drop({examplePath("invented-training.csv")});
    figureWith("Parallelism");
    plan("1..1024", "1..1024");
    EXPECT_FALSE(visible<QTreeWidget>("filters"));
    click("start");
    ASSERT_TRUE(eventually([this] { return shown<QProgressBar>().value() >= 1; }));
    const QPoint place = shown<QPushButton>("stop").pos();
    click("stop");
    ASSERT_TRUE(eventually(
        [&] { return visible<QPushButton>("resumeStopped") && shown<QPushButton>("resumeStopped").pos() == place; }));
    EXPECT_LT(open("run").datasets.at(0)->table.rowCount(), 847);
    click("resumeStopped");
    ASSERT_TRUE(eventually([this] { return visible<FigureView>("figure") != nullptr; }));
    EXPECT_EQ(open("run").datasets.at(0)->table.rowCount(), 847);
}

TEST(MachineMapTest, ItTellsTheLinksApartAndAClickLeavesAGpuOut) {
    Machines invented;
    for (std::uint64_t gpu = 0; gpu < 4; ++gpu) {
        GpuState& state = invented.cuda.gpuStates.emplace_back(GpuState{.number = gpu});
        invented.cuda.gpus.emplace_back("Invented GPU");
        for (std::uint64_t other = 0; other < 4; ++other) {
            state.peerAccess.push_back(gpu / 2 == other / 2);
            state.links.emplace_back(gpu / 2 == other / 2 ? "NVLink" : "across sockets");
        }
    }
    MachineMap map;
    map.setMachines(invented);
    map.resize(800, map.height());
    EXPECT_EQ(map.accessibleDescription().toStdString(),
              "4 GPUs; NVLink: 2 pairs; across sockets, no peer access: 4 pairs");
    Counts chosen;
    QObject::connect(&map, &MachineMap::gpusChosen, [&chosen](const Counts& numbers) { chosen = numbers; });
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.rectOfGpu(2).center().toPoint());
    EXPECT_EQ(chosen, Counts({0, 1, 3}));
}

TEST_F(SweepPageTest, StopDuringTheTrialLeavesNoRunAndNoRank) {
    plan("1", "8");
    click("start");
    EXPECT_THAT(labelText("outcome"), HasSubstr("Trying the ranks"));
    click("stop");
    EXPECT_THAT(labelText("outcome"), HasSubstr("Stopped before anything was measured"));
    EXPECT_TRUE(shown<QPushButton>("start").isEnabled());
    QThreadPool::globalInstance()->waitForDone();
    QCoreApplication::processEvents();
    EXPECT_THAT(processesUnder(getpid()), testing::IsEmpty());
    EXPECT_EQ(contentOf(pathOf("run/run.json")), "");
}

TEST_F(SweepPageTest, TheReadyCheckSaysReadyOnlyAfterATrial) {
    plan("1", "8");
    click("readyCheck");
    const auto details = [this] { return shown<QPlainTextEdit>("readyDetails").toPlainText().toStdString(); };
    EXPECT_THAT(details(), HasSubstr("Not tried yet   MPI"));
    click("checkAndTry");
    EXPECT_TRUE(eventually([&] { return contains(details(), "Ready           MPI"); }));
    click("moreSettings");
    QTest::keyClick(&shown<QCheckBox>("shareGpu"), Qt::Key_Space);
    EXPECT_THAT(labelText("planSummary"), HasSubstr("share-gpu: CPU ranks use no GPU"));
}

TEST_F(SweepPageTest, APresetFillsTheFormAndStrategiesCanBeChosen) {
    plan("1", "8");
    QTest::keyClick(&shown<QComboBox>("preset"), Qt::Key_End);
    for (QCheckBox* box : shown<QWidget>("strategies").findChildren<QCheckBox*>()) {
        if (box->isChecked() != (box->text() == "MPI" || box->text() == "TWOSHOT")) {
            QTest::keyClick(box, Qt::Key_Space);
        }
    }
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

TEST_F(SweepPageTest, TheReadyCheckIsOnTopAndAPlanSavesAndLoads) {
    plan("3", "8");
    click("readyCheck");
    EXPECT_THAT(shown<QPlainTextEdit>("readyDetails").toPlainText().toStdString(),
                HasSubstr("Strategies on CPU ranks"));
    click("moreSettings");
    type("env", "NCCL_ALGO=Ring NCCL_ALGO=Tree");
    const std::string command =
        "ringside sweep -o '" + pathOf("run") +
        "' --preset quick --backend host --ranks 2 --tokens 3 --hidden 8 --env NCCL_ALGO=Ring --env NCCL_ALGO=Tree";
    EXPECT_EQ(shown<QLineEdit>("command").text().toStdString(), command);
    EXPECT_THAT(labelText("planSummary"), AllOf(HasSubstr("14 points"), HasSubstr("Needs 96 B")));
    click("savePlan");
    chooseFile(pathOf("plan.json"));
    type("tokens", "5");
    click("loadPlan");
    chooseFile(pathOf("plan.json"));
    EXPECT_EQ(shown<QLineEdit>("command").text().toStdString(), command);
}

TEST_F(SweepPageTest, ClosingTheWindowLeavesARunThatCanBeResumedFromTheList) {
    {
        MainWindow other;
        other.show();
        other.findChild<QAction*>("newSweep")->trigger();
        for (const auto& [field, text] : {std::pair<const char*, std::string>{"ranks", "2"},
                                          {"tokens", "1..32"},
                                          {"hidden", "1..8"},
                                          {"folder", pathOf("run")}}) {
            other.findChild<QLineEdit*>(field)->setText(QString::fromStdString(text));
        }
        other.findChild<QComboBox*>("backend")->setCurrentIndex(2);
        auto* start = other.findChild<QPushButton*>("start");
        ASSERT_TRUE(eventually([start] { return start->isEnabled(); }));
        start->click();
        ASSERT_TRUE(eventually([&other] { return other.findChild<QProgressBar*>("sweepProgress")->value() > 0; }));
        QTimer::singleShot(0, [&other] { other.findChild<QMessageBox*>()->button(QMessageBox::Yes)->click(); });
        EXPECT_TRUE(other.close());
    }
    EXPECT_THAT(processesUnder(getpid()), testing::IsEmpty());

    click("newSweep");
    showPastRuns();
    EXPECT_THAT(shown<QTreeWidget>("pastRuns").topLevelItem(0)->text(3).toStdString(), HasSubstr("of 168, unfinished"));
    click("runAgain");
    EXPECT_EQ(shown<QLineEdit>("tokens").text(), "1..32");
    click("resume");
    ASSERT_TRUE(eventually([this] { return visible<FigureView>("figure") != nullptr; }));
    EXPECT_EQ(open("run").datasets.at(0)->table.rowCount(), 168);
}

TEST_F(SweepPageTest, MeasuresDisturbedPointsAgain) {
    const std::string run = pathOf("run");
    ASSERT_EQ(runRingside({"sweep", "-o", run, "--backend", "host", "--tokens", "1", "--hidden", "64", "--strategies",
                           "MPI", "--budget", "0.01"})
                  .status,
              0);
    write(
        "run/points.jsonl",
        fmt::format(
            R"({{"device":"CPU","collective":"all_reduce","ranks":2,"dtype":"bfloat16","fusion":"NONE","strategy":"MPI",)"
            R"("tokens":1,"hidden":64,"status":"ok","warning":"{}","samples_us":[7654321]}})"
            "\n",
            disturbedWarning));
    PastRuns::remember(QString::fromStdString(run));

    click("newSweep");
    showPastRuns();
    EXPECT_EQ(shown<QTreeWidget>("pastRuns").topLevelItem(0)->text(3), "1 of 1, 1 disturbed");
    EXPECT_FALSE(shown<QPushButton>("resume").isEnabled());
    click("remeasure");
    ASSERT_TRUE(eventually([this] { return visible<FigureView>("figure") != nullptr; }));
    EXPECT_LT(open("run").datasets.at(0)->table["time_us"].number(0), 7654321);
}

} // namespace ringside
