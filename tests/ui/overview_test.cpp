// From a folder to a finding: the tree of sources, the overview and the list of views.

#include "tests/support/simulated_server.h"
#include "tests/ui/window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>
#include <QtTest/QTest>

namespace ringside {

namespace {

class Overview : public WindowTest {
protected:
    static std::string sweepWith(double latencyOfA) {
        return std::string(sweepHeader) +
               fmt::format("2,float32,4,1,1,A,NONE,{}\n2,float32,4,1,1,B,NONE,500\n", latencyOfA);
    }

    void writeMixedFolder() {
        write("study/sweep.csv", sweepWith(100));
        write("study/layouts.csv", "dp,tp,tok/s/gpu\n8,1,100\n4,2,300\n");
        write("study/serving/warm/profile_export.jsonl", SimulatedServer{}.records(2));
        write("study/serving/cold/profile_export.jsonl", SimulatedServer{.requests = 100, .readyAtS = 3}.records(1));
    }

    /// From top to bottom and from left to right, once the survey is over.
    std::vector<QAbstractButton*> cards() {
        EXPECT_TRUE(eventually([this] {
            return visible<QAbstractButton>("finding") && !shown<QLabel>("overviewGaps").text().contains("Looking");
        }));
        std::vector<QAbstractButton*> all;
        std::ranges::copy_if(window.findChildren<QAbstractButton*>("finding"), std::back_inserter(all),
                             &QWidget::isVisible);
        std::ranges::sort(all, {}, [](const QWidget* card) { return std::pair(card->y(), card->x()); });
        return all;
    }

    QTreeWidget& sources() { return shown<QTreeWidget>("sources"); }
};

} // namespace

TEST_F(Overview, AMixedFolderLeadsToItsWorstFinding) {
    writeMixedFolder();
    drop({pathOf("study")});
    QAbstractButton* first = cards().front();
    EXPECT_THAT(first->accessibleName().toStdString(),
                AllOf(testing::StartsWith("Caution: Single requests"), HasSubstr("cold")));
    EXPECT_THAT(first->accessibleDescription().toStdString(), HasSubstr("a cold start"));
    EXPECT_EQ(std::ranges::count_if(
                  cards(), [](const QWidget* card) { return card->accessibleDescription().contains("a cold start"); }),
              1);
    QStringList kinds;
    for (int at = 0; at < sources().topLevelItem(0)->childCount(); ++at) {
        kinds << sources().topLevelItem(0)->child(at)->text(0);
    }
    EXPECT_EQ(kinds, QStringList({"Sweeps", "Serving runs", "Training runs"}));

    QTest::mouseClick(first, Qt::LeftButton);
    EXPECT_THAT(figureWith("Likely cause: a cold start").figure().chart().subtitle, HasSubstr("cold"));
}

TEST_F(Overview, TheKeyboardOpensAFindingAndSearchesTheTree) {
    writeMixedFolder();
    for (int more = 0; more < 9; ++more) {
        write(fmt::format("study/more/{}.csv", more), fmt::format("dp,tp,tok/s/gpu\n1,{},100\n", more + 1));
    }
    drop({pathOf("study")});
    cards();
    press(Qt::Key_1);
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    figureWith("a cold start");

    type("sourcesSearch", "warm");
    QTest::keyClick(&shown<QLineEdit>("sourcesSearch"), Qt::Key_Return);
    EXPECT_THAT(figureWith("No cause stands out").figure().chart().source, HasSubstr("profile_export.jsonl"));
    EXPECT_FALSE(viewTitles().contains("Heatmap"));
}

TEST_F(Overview, AViewWithNothingToSayIsFoldedAway) {
    drop({write("one.txt", formatSample("nccl-tests/sample.log"))});
    figureWith("Latency against message size");
    const auto itemOf = [this](const char* title) {
        return shown<QTreeWidget>("views").findItems(title, Qt::MatchRecursive).at(0);
    };
    ASSERT_TRUE(eventually([&] { return itemOf("Strategy map")->parent()->text(0).contains("nothing to say"); }));
    EXPECT_FALSE(itemOf("Strategy map")->parent()->isExpanded());
    EXPECT_EQ(itemOf("Curves")->parent()->text(0), "How does it scale?");
}

TEST_F(Overview, TwoRunsOfOneFolderAreComparedAndTheChoiceIsKept) {
    write("runs/monday/sweep.csv", sweepWith(100));
    write("runs/tuesday/sweep.csv", sweepWith(150));
    write("runs/wednesday/sweep.csv", sweepWith(50));
    drop({pathOf("runs")});
    cards();
    clickItem(sources(), "monday");
    // This menu runs an event loop of its own.
    QTimer::singleShot(0, &window, [] { chooseEntry({"Use as baseline"}); });
    rightClick(*sources().viewport(), sources().visualItemRect(sources().currentItem()).center());
    clickItem(sources(), "tuesday");
    EXPECT_THAT(figureWith("1 worse, 0 better, 1 the same").figure().chart().finding, HasSubstr("+50"));

    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                testing::ContainsRegex("compare .*runs/tuesday'? --baseline .*runs/monday'? "));
    press(Qt::Key_S);
    chooseFile(pathOf("w.ringside"));
    EXPECT_THAT(runRingside({"table", pathOf("w.ringside")}).out,
                AllOf(HasSubstr("100,150,50,worse"), Not(HasSubstr("better"))));

    clickItem(sources(), "wednesday");
    figureWith("0 worse, 1 better");
    window.findChild<QAction*>("openAlone")->trigger();
    EXPECT_THAT(viewTitles(), Not(testing::Contains(testing::Truly([](const QString& title) {
                    return title.contains("ompar") || title.contains("hange");
                }))));
    drop({pathOf("w.ringside")});
    figureWith("1 worse");
}

TEST_F(Overview, ANoteHasAButtonInPlaceOfAFlag) {
    drop({write("one.txt", formatSample("nccl-tests/sample.log"))});
    EXPECT_THAT(join(figureWith("Latency against message size").figure().chart().notes, " "),
                Not(HasSubstr("In-place")));
    EXPECT_EQ(shown<QPushButton>("remedy").text(), "See them");
    click("remedy");
    figureWith("in-place");
}

TEST_F(Overview, ALongListOfSlicesIsSearched) {
    std::string many = sweepHeader;
    for (int ranks = 2; ranks < 22; ++ranks) {
        many += fmt::format("{0},float32,4,1,1,A,NONE,10\n{0},float32,4,1,1,B,NONE,20\n", ranks);
    }
    drop({write("many.csv", many)});
    figureWith("2 ranks");
    shown<QComboBox>("slice").showPopup();
    type("choicesSearch", "17 ranks");
    QTest::keyClick(&shown<QLineEdit>("choicesSearch"), Qt::Key_Return);
    figureWith("17 ranks");
}

} // namespace ringside
