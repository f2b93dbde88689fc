#include "tests/ui/window_fixture.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTableView>
#include <QToolButton>
#include <QTreeWidget>
#include <QtTest/QTest>

#include <filesystem>

namespace ringside {
namespace {

class ExploringWindow : public WindowTest {
protected:
    const Chart& chart() const { return shown<FigureView>("figure").figure().chart(); }
    void waitForPanels(std::size_t count) {
        ASSERT_TRUE(eventually([&] { return chart().panels.size() == count; }));
    }

    FigureView& openHeatmap() {
        drop({sweep});
        figureWith("Fastest strategy");
        clickView("Heatmap");
        return figureWith("Latency by strategy");
    }

    static QPoint placeOf(FigureView& view, Position data) { return view.frames().at(0).toPage(data).toPoint(); }

    static void drag(FigureView& view, Position from, Position to) {
        const QPoint end = placeOf(view, to);
        QTest::mousePress(&view, Qt::LeftButton, {}, placeOf(view, from));
        movePointer(view, end, Qt::LeftButton);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
    }

    QTreeWidgetItem& filterItem(const QString& text) {
        const auto& filters = shown<QTreeWidget>("filters");
        EXPECT_TRUE(eventually([&] { return !filters.findItems(text, Qt::MatchRecursive).isEmpty(); }));
        return *filters.findItems(text, Qt::MatchRecursive).at(0);
    }

    void toggleFilter(const QString& text) {
        QTreeWidgetItem& item = filterItem(text);
        item.treeWidget()->setCurrentItem(&item);
        QTest::keyClick(item.treeWidget(), Qt::Key_Space);
    }

    void waitForAxes(const std::string& columns) {
        ASSERT_TRUE(eventually([&] {
            Names axes;
            for (const ParallelAxis& axis : chart().parallelAxes) {
                axes.push_back(axis.column + (axis.axis.range.low > axis.axis.range.high ? "↓" : ""));
            }
            return join(axes, " ") == columns;
        })) << columns;
    }

    std::string sweep =
        write("data/sweep.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,10\n2,float32,4,1,1,B,NONE,12.5\n"
                                                           "2,float32,8,2,1,A,NONE,30\n2,float32,8,2,1,B,NONE,20\n");
    std::string layouts = write("layouts.csv", "dp,tp,tok/s/gpu,engine\n8,1,100,x\n4,2,300,y\n2,4,200,x\n1,8,-1,y\n");
};

} // namespace

TEST_F(ExploringWindow, AClickSelectsThePointInEveryViewAndListsItsRows) {
    FigureView& heatmap = openHeatmap();
    hoverAt(heatmap, 0, {1, 0});
    ASSERT_EQ(heatmap.linkedHovers().size(), 1);
    EXPECT_THAT(join(chart().describe(heatmap.linkedHovers()[0].id), " "), HasSubstr("Latency\t20 µs"));

    const QRect before = heatmap.geometry();
    QTest::mouseClick(&heatmap, Qt::LeftButton, {}, placeOf(heatmap, {1, 0}));
    ASSERT_TRUE(eventually([&] { return heatmap.selectedMarks().size() == 2; }));
    QApplication::processEvents();
    EXPECT_EQ(heatmap.geometry(), before) << "a click must not move the figure";
    press(Qt::Key_T);
    ASSERT_TRUE(eventually([&] { return heatmap.selectedMarks().size() == 2 && visible<FigureView>("detail"); }));
    EXPECT_EQ(shown<FigureView>("detail").figure().chart().panels.at(0).dots.at(1).at, Position(20, 1));
    auto& rows = shown<QTableView>();
    rows.setCurrentIndex(rows.model()->index(0, 1));
    QTest::keyClick(&rows, Qt::Key_Return);
    click("saveRows");
    chooseFile(pathOf("rows.csv"));
    ASSERT_TRUE(eventually([this] { return std::filesystem::exists(pathOf("rows.csv")); }));
    EXPECT_THAT(contentOf(pathOf("rows.csv")), testing::MatchesRegex("strategy,time_us.*\nB,20,.*\nA,30,[^\n]*\n"));

    clickView("Strategy map");
    EXPECT_TRUE(eventually([&] { return figureWith("Fastest strategy").selectedMarks() == Rows{1}; }));
    clickOnceShown("exclude");
    figureWith("A is fastest at 1 of 1 point");
    press(Qt::Key_Z);
    figureWith("of 2 points");
    clickOnceShown("keep");
    figureWith("B is fastest at 1 of 1 point");
}

TEST_F(ExploringWindow, AFilterIsSharedVisibleAndUndoable) {
    openHeatmap();
    toggleFilter("B");
    waitForPanels(1);
    clickView("Curves");
    figureWith("only where strategy is not B");
    press(Qt::Key_Z);
    EXPECT_EQ(filterItem("B").checkState(0), Qt::Checked);
    press(Qt::Key_Y);
    clickOnceShown("filter");
    EXPECT_EQ(filterItem("B").checkState(0), Qt::Checked);

    filterItem("Latency (µs)").setExpanded(true);
    ASSERT_TRUE(eventually([this] { return visible<QLineEdit>("time_us from") != nullptr; }));
    type("time_us from", "1,000");
    QTest::keyClick(&shown<QLineEdit>("time_us from"), Qt::Key_Return);
    figureWith("No row passes the filters");
    press(Qt::Key_R);
    figureWith("The least latency is 10 µs");
}

TEST_F(ExploringWindow, SettingsChangeTheFigureAndAZoomIsOneStep) {
    FigureView& heatmap = openHeatmap();
    QTest::keyClicks(&shown<QComboBox>("value"), "bus");
    figureWith("Bus bandwidth by strategy");
    QTest::keyClicks(&shown<QComboBox>("x"), "hid");
    ASSERT_TRUE(eventually([this] { return chart().panels.at(0).y.title == "Tokens"; }));

    QTest::keyClicks(&heatmap, "++");
    EXPECT_FALSE(heatmap.figure().zoom().empty());
    press(Qt::Key_Z);
    EXPECT_TRUE(heatmap.figure().zoom().empty());
    EXPECT_EQ(chart().panels.at(0).y.title, "Tokens");
    press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    figureWith("Latency by strategy");
}

TEST_F(ExploringWindow, TheKeyboardReachesViewsAndMarks) {
    drop({sweep});
    figureWith("Fastest strategy");
    press(Qt::Key_K);
    type("command", "view heat");
    QTest::keyClick(&shown<QLineEdit>("command"), Qt::Key_Return);
    FigureView& heatmap = figureWith("Latency by strategy");
    press(Qt::Key_1);
    ASSERT_TRUE(heatmap.hasFocus());
    for (const char* latency : {"10 µs", "30 µs"}) {
        QTest::keyClick(&heatmap, Qt::Key_Right);
        EXPECT_THAT(heatmap.hoverText().join(' ').toStdString(), HasSubstr(latency));
    }
    QTest::keyClick(&heatmap, Qt::Key_Return);
    ASSERT_TRUE(eventually([&] { return heatmap.selectedMarks().size() == 2; }));
    press(Qt::Key_Escape, Qt::NoModifier);
    EXPECT_TRUE(eventually([&] { return heatmap.selectedMarks().empty(); }));
    press(Qt::Key_PageDown);
    figureWith("Latency against");
}

TEST_F(ExploringWindow, AChangedFileIsReloadedWithTheViewKept) {
    FigureView& heatmap = openHeatmap();
    toggleFilter("B");
    waitForPanels(1);
    QTest::keyClicks(&heatmap, "+");
    const std::string content = contentOf(sweep);
    write("data/sweep.csv", content + "2,float32,4,1,1,C,NONE,5\n");
    waitForPanels(2);
    EXPECT_EQ(chart().panels[1].title, "C");
    EXPECT_FALSE(heatmap.figure().zoom().empty());

    write("data/sweep.csv", "");
    press(Qt::Key_F5, Qt::NoModifier);
    ASSERT_TRUE(eventually([this] { return visible<QTreeWidget>("problemList") != nullptr; }));
    EXPECT_EQ(&figureWith("Latency by strategy"), &heatmap);
}

TEST_F(ExploringWindow, AWorkspaceReopensElsewhereFromTheRecentFiles) {
    openHeatmap();
    toggleFilter("A");
    press(Qt::Key_F2, Qt::NoModifier);
    QTest::keyClicks(shown<QInputDialog>().findChild<QLineEdit*>(), "<b>mine");
    QTest::keyClick(&shown<QInputDialog>(), Qt::Key_Return);
    EXPECT_TRUE(window.isWindowModified());
    window.statusBar()->clearMessage();
    drop({sweep});
    ASSERT_TRUE(eventually([this] { return window.statusBar()->currentMessage().startsWith("Opened"); }));
    press(Qt::Key_S);
    chooseFile(pathOf("data/w"));
    ASSERT_TRUE(eventually([this] { return std::filesystem::exists(pathOf("data/w.ringside")); }));
    press(Qt::Key_R);
    press(Qt::Key_W);
    clickOnceShown("recent");
    figureWith("only where strategy is not A");

    std::filesystem::rename(pathOf("data"), pathOf("moved"));
    drop({pathOf("moved/w.ringside")});
    ASSERT_TRUE(eventually(
        [this] { return window.findChild<QPlainTextEdit*>("details")->toPlainText().contains("moved/sweep.csv"); }));
    EXPECT_TRUE(eventually([this] { return chart().source == "Source: <b>mine."; }));
    EXPECT_EQ(chart().title, "Latency by strategy");
}

TEST_F(ExploringWindow, ParallelAxesAreBrushedMovedInvertedAndAdded) {
    drop({layouts});
    FigureView& view = figureWith("The best of 3 runs reaches 300");
    EXPECT_EQ(chart().inset.size(), 4);
    drag(view, {1, 0.7}, {1, 1.02});
    figureWith("The best of 1 selected run reaches 200");
    ASSERT_TRUE(eventually([this] { return visible<QToolButton>("selection") != nullptr; }));
    EXPECT_THAT(shown<QToolButton>("selection").text().toStdString(),
                testing::StartsWith("Tensor parallel ≥ 3 · tensor parallel ≤ 4"));
    drag(view, {0, 1.07}, {1, 1.07});
    waitForAxes("tp dp tok_s_gpu");
    QTest::mouseClick(&view, Qt::LeftButton, {}, placeOf(view, {1, 1.07}));
    waitForAxes("tp dp↓ tok_s_gpu");

    const auto trigger = [this](const QString& submenu, const QString& text) {
        const auto named = [](const QMenu* menu, const QString& name) {
            const QList<QAction*> actions = menu->actions();
            return actions.at(std::ranges::find(actions, name, &QAction::text) - actions.begin());
        };
        named(named(shown<QToolButton>("axes").menu(), submenu)->menu(), text)->trigger();
    };
    trigger("&Add", "engine");
    waitForAxes("tp dp↓ engine tok_s_gpu");
    trigger("Tensor parallel", "&Hide");
    waitForAxes("dp↓ engine tok_s_gpu");

    const std::size_t lines = chart().panels.at(0).lines.size();
    QTest::keyClicks(&shown<QComboBox>("failed"), "g");
    ASSERT_TRUE(eventually([&] { return chart().panels.at(0).lines.size() == lines + 1; }));
    EXPECT_EQ(chart().panels[0].lines.front().points.back().x, 1) << "a failed run must not reach the metric";
}

TEST_F(ExploringWindow, TheDarkThemeIsRememberedAndNeverExported) {
    FigureView& heatmap = openHeatmap();
    window.findChild<QAction*>("dark")->trigger();
    ASSERT_TRUE(eventually([&] { return heatmap.grab().toImage().pixelColor(2, 2).lightness() < 60; }));
    click("export");
    click("saveFigure");
    chooseFile(pathOf("window.svg"));
    runRingside({"plot", "heatmap", sweep, "-o", pathOf("print.svg")});
    EXPECT_TRUE(eventually([this] { return contentOf(pathOf("window.svg")) == contentOf(pathOf("print.svg")); }));
    QTest::keyClick(&shown<QDialog>(), Qt::Key_Escape);

    window.resize(700, 500);
    window.close();
    const MainWindow next;
    EXPECT_TRUE(next.findChild<QAction*>("dark")->isChecked());
    EXPECT_EQ(next.height(), window.height());
}

TEST_F(ExploringWindow, OneStrategyOpensOnCurvesAndFortyScroll) {
    drop({write("one.txt", formatSample("nccl-tests/sample.log"))});
    EXPECT_TRUE(
        contains(join(figureWith("Latency against message size").figure().chart().notes, " "), "only one strategy"));

    std::string many = sweepHeader;
    for (int strategy = 0; strategy < 40; ++strategy) {
        many += fmt::format("2,float32,4,1,1,S{},NONE,{}\n", strategy, 10 + strategy);
    }
    drop({write("many.csv", many)});
    figureWith("S0");
    clickView("Heatmap");
    FigureView& heatmap = figureWith("Latency by strategy");
    EXPECT_TRUE(eventually([&] { return heatmap.height() > window.height(); }));
    EXPECT_GT(heatmap.frames().at(39).rect.height(), 40);
}

} // namespace ringside
