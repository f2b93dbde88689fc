// Boards, and edits made on the figure or beside it.

#include "tests/support/documents.h"
#include "tests/ui/window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QStatusBar>
#include <QtTest/QTest>

namespace ringside {

namespace {

class Editing : public WindowTest {
protected:
    static std::string sweepWith(const std::string& more) {
        return std::string(sweepHeader) +
               "2,float32,4,1,1,Ring,NONE,10\n2,float32,4,1,1,Tree,NONE,20\n"
               "2,float32,8,2,1,Ring,NONE,30\n2,float32,8,2,1,Tree,NONE,21\n" +
               more;
    }

    FigureView& openCurves() {
        drop({sweep});
        clickView("Curves");
        return figureWith("Latency against");
    }

    /// The figures of the board in front, once it has so many and all are drawn.
    std::vector<FigureView*> panes(std::size_t count) {
        std::vector<FigureView*> all;
        EXPECT_TRUE(eventually([&] {
            all.clear();
            std::ranges::copy_if(window.findChildren<FigureView*>("figure"), std::back_inserter(all),
                                 [](const FigureView* pane) {
                                     return pane->isVisible() && pane->figure().chart().title.starts_with('(');
                                 });
            return all.size() == count;
        }));
        std::ranges::sort(all, {}, [](const FigureView* pane) { return pane->figure().chart().title; });
        return all;
    }

    static QPointF placeOf(FigureView& figure, Spot::Part part, std::size_t index = 0) {
        const auto isIt = [&](const Spot& spot) { return spot.part == part && spot.index == index; };
        const auto found = std::ranges::find_if(figure.spots(), isIt);
        return found != figure.spots().end() ? found->rect.center() : throw Error("the figure has no such part");
    }

    void annotate(FigureView& figure, Position place, const QString& entry, const std::string& text) {
        rightClick(figure, figure.frames().at(0).toPage(place));
        chooseEntry({entry});
        type("annotationText", text);
        click("accept");
    }

    void saveAs(const std::string& name) {
        chooseFile(pathOf(name));
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(pathOf(name)); }));
    }

    std::string sweep = write("sweep.csv", sweepWith(""));
};

} // namespace

TEST_F(Editing, ATwoPanelFigureIsSavedReopenedAndExportedAsTheCommandDrawsIt) {
    openCurves();
    chooseFromButton("addToBoard", "New board");
    chooseFromButton("addView", "Curves");
    FigureView& curves = *panes(2).at(0);
    QTest::keyClicks(&shown<QComboBox>("value"), "bus");
    ASSERT_TRUE(eventually([this] { return panes(2).at(1)->figure().chart().title.starts_with("(b) Bus"); }));
    auto& heading = shown<FigureView>("boardHeading");
    EXPECT_TRUE(curves.figure().chart().legend.empty()) << "the board has one legend";
    rightClick(heading, placeOf(heading, Spot::Part::Legend));
    chooseEntry({"Colour", "Wine"});
    ASSERT_TRUE(eventually([&] { return curves.figure().chart().style.colours.contains("Ring"); }));
    annotate(curves, {6, 25}, "Add a horizontal line", "Budget");
    ASSERT_TRUE(eventually([&] { return curves.figure().chart().panels.at(0).rules.size() == 1; }));
    annotate(curves, {8, 30}, "Add a note", "Ring falls <behind>");
    ASSERT_TRUE(eventually([&] { return curves.figure().chart().panels.at(0).callouts.size() == 1; }));
    EXPECT_EQ(curves.figure().chart().panels[0].callouts[0].at, Position(8, 30));

    EXPECT_TRUE(window.isWindowModified());
    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("save the workspace first"));
    press(Qt::Key_S);
    saveAs("paper.ringside");
    press(Qt::Key_W);
    drop({pathOf("paper.ringside")});
    EXPECT_EQ(panes(2).at(0)->figure().chart().panels.at(0).rules.at(0).text, "Budget");

    click("export");
    type("sizeText", "two-columns");
    click("saveFigure");
    saveAs("window.pdf");
    click("copyAsCommand");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                HasSubstr("--figure 'Figure 1' --size two-columns"));
    ASSERT_EQ(runRingside({"plot", pathOf("paper.ringside"), "--figure", "Figure 1", "--size", "two-columns", "-o",
                           pathOf("command.pdf")})
                  .status,
              0);
    EXPECT_TRUE(contentOf(pathOf("window.pdf")) == contentOf(pathOf("command.pdf")));
    EXPECT_THAT(textOfPdf(pathOf("window.pdf")), AllOf(HasSubstr("(a) Latency"), HasSubstr("(b) Bus bandwidth"),
                                                       HasSubstr("Budget"), HasSubstr("Ring falls <behind>")));
    EXPECT_THAT(contentOf(pathOf("window.pdf")), Not(HasSubstr("/Subtype /Image")));
    runRingside({"plot", pathOf("paper.ringside"), "-o", pathOf("command.svg")});
    EXPECT_THAT(contentOf(pathOf("command.svg")), HasSubstr("#882255"));
}

TEST_F(Editing, ALineGoesWithTheQuantityThatItWasAbout) {
    FigureView& curves = openCurves();
    const auto rules = [&curves] { return curves.figure().chart().panels.at(0).rules.size(); };
    annotate(curves, {6, 25}, "Add a horizontal line", "Budget");
    ASSERT_TRUE(eventually([&] { return rules() == 1; }));
    QTest::keyClicks(&shown<QComboBox>("value"), "bus");
    figureWith("Bus bandwidth");
    EXPECT_EQ(rules(), 0);
    EXPECT_THAT(curves.figure().chart().warnings, testing::IsEmpty());
    press(Qt::Key_Z);
    figureWith("Latency against");
    EXPECT_EQ(rules(), 1);
}

TEST_F(Editing, AFileThatABoardCannotShowOpensOnItsOwnView) {
    openCurves();
    chooseFromButton("addToBoard", "New board");
    figureWith("Latency against");
    drop({write("own.csv", "kernel,batch,speed\ngemm,1,2.5\ngemm,2,4.25\nattn,1,1.5\nattn,2,3.75\n")});
    EXPECT_FALSE(figureWith("speed").figure().chart().panels.empty());
}

TEST_F(Editing, EachViewOfABoardKeepsItsSourcesUntilItIsGivenOthers) {
    const auto dotsOfPanes = [this] {
        std::vector<std::size_t> counts;
        for (const FigureView* pane : panes(2)) {
            const std::vector<Panel>& panels = pane->figure().chart().panels;
            counts.push_back(panels.empty() ? 0 : panels.front().dots.size());
        }
        return counts;
    };
    const auto showDots = [&](std::size_t first, std::size_t second) {
        return eventually([&] { return dotsOfPanes() == std::vector{first, second}; });
    };
    const auto drawnByCommand = [this](const Names& more) {
        const auto outcome = runRingside(unionOf({"plot", pathOf("w.ringside"), "-o", pathOf("a.svg")}, more));
        return outcome.status == 0 ? svgText(pathOf("a.svg")) : outcome.err;
    };
    openCurves();
    chooseFromButton("addToBoard", "New board");
    const std::string later = write("later.csv", sweepWith("2,float32,4,1,1,Star,NONE,5\n"));
    drop({later});
    ASSERT_TRUE(eventually([this] { return visible<QWidget>("addView") == nullptr; })) << "a new file is shown";
    clickView("Figure 1");
    chooseFromButton("addView", "Curves");
    EXPECT_TRUE(showDots(4, 5));

    press(Qt::Key_S);
    saveAs("w.ringside");
    EXPECT_THAT(drawnByCommand({}), testing::ContainsRegex("sweep.csv.*later.csv"));
    EXPECT_THAT(drawnByCommand({later}), Not(HasSubstr("sweep.csv")));
    ASSERT_EQ(runRingside({"report", pathOf("w.ringside"), "-o", pathOf("r.html")}).status, 0);
    EXPECT_THAT(contentOf(pathOf("r.html")), HasSubstr(sweep)) << "the report says where the board's data is from";

    rightClick(*panes(2).at(0), {5, 5});
    chooseEntry({"Draw from the selected sources"});
    EXPECT_TRUE(showDots(5, 5));
    press(Qt::Key_Z);
    EXPECT_TRUE(showDots(4, 5));

    write("sweep.csv", sweepWith("2,float32,4,1,1,Star,NONE,5\n2,float32,8,2,1,Star,NONE,6\n"));
    press(Qt::Key_F5, {});
    EXPECT_TRUE(showDots(6, 5)) << "a source is reloaded though it is not selected";

    rightClick(*panes(2).at(0), {5, 5});
    chooseEntry({"Select its sources"});
    press(Qt::Key_W);
    EXPECT_TRUE(showDots(0, 5));
    EXPECT_THAT(panes(2).at(0)->figure().chart().finding, HasSubstr("sweep.csv, which is not open"));
    std::filesystem::remove(sweep);
    EXPECT_THAT(drawnByCommand({}), HasSubstr("sweep.csv, which is missing or cannot be read"));
}

TEST_F(Editing, ThePanesOfABoardShareTheSelectionAndTheFilters) {
    openCurves();
    press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
    chooseFromButton("addView", "Heatmap");
    const std::vector<FigureView*> both = panes(2);
    QTest::mouseClick(both[1], Qt::LeftButton, {}, both[1]->frames().at(0).toPage(Position(1, 0)).toPoint());
    EXPECT_TRUE(eventually([&] { return both[0]->selectedMarks().size() == 2; }));
    clickOnceShown("exclude");
    EXPECT_TRUE(eventually([&] { return both[0]->figure().chart().panels.at(0).dots.size() == 2; }));
    EXPECT_EQ(both[1]->figure().chart().panels.at(0).x.cellNames, Names{"1"});

    rightClick(*both[1], {5, 5});
    chooseEntry({"Move back"});
    EXPECT_TRUE(
        eventually([&] { return both[1]->figure().chart().title.starts_with("(a)") && both[1]->x() < both[0]->x(); }));
    click("closePage");
    EXPECT_FALSE(viewTitles().contains("Figure 1"));
    press(Qt::Key_Z);
    EXPECT_TRUE(viewTitles().contains("Figure 1"));
}

TEST_F(Editing, TheLegendHidesASeriesAndIsolatesOne) {
    write("sweep.csv", sweepWith("2,float32,4,1,1,Star,NONE,5\n"));
    FigureView& curves = openCurves();
    const auto dots = [&curves] { return curves.figure().chart().panels.at(0).dots.size(); };
    const QPoint ring = placeOf(curves, Spot::Part::Legend).toPoint();
    QTest::mouseClick(&curves, Qt::LeftButton, {}, ring);
    ASSERT_TRUE(eventually([&] { return dots() == 3; }));
    EXPECT_THAT(curves.figure().chart().subtitle, HasSubstr("not drawn: Ring"));
    press(Qt::Key_Z);
    ASSERT_TRUE(eventually([&] { return dots() == 5; }));

    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, curves.mapTo(&window, ring));
    EXPECT_TRUE(eventually([&] { return contains(curves.figure().chart().subtitle, "not drawn: Star, Tree"); }));
    EXPECT_EQ(dots(), 2);
}

TEST_F(Editing, EditsOutliveAReloadAndTheCopiedCommandHasThem) {
    FigureView& curves = openCurves();
    QTest::mouseDClick(&curves, Qt::LeftButton, {}, placeOf(curves, Spot::Part::Title).toPoint());
    type("typedOver", "Ring against Tree");
    QTest::keyClick(&shown<QLineEdit>("typedOver"), Qt::Key_Return);
    figureWith("Ring against Tree");
    press(Qt::Key_4);
    QTest::keyClicks(&shown<QComboBox>("yScale"), "li");
    type("yHigh", "100");
    QTest::keyClick(&shown<QLineEdit>("yHigh"), Qt::Key_Return);
    QTest::keyClick(&shown<QComboBox>("legendPlace"), Qt::Key_Down);
    chooseFromButton("seriesMarker", "Diamond");
    ASSERT_TRUE(eventually([&] { return !curves.figure().chart().style.markers.empty(); }));
    click("seriesName");
    QTest::keyClicks(shown<QTreeWidget>("series").findChild<QLineEdit*>(), "a=b");
    QTest::keyClick(shown<QTreeWidget>("series").findChild<QLineEdit*>(), Qt::Key_Return);
    ASSERT_TRUE(eventually([&] { return curves.figure().chart().legend.at(0).text == "a=b"; }));

    write("sweep.csv", sweepWith("2,float32,16,4,1,Star,NONE,70\n"));
    press(Qt::Key_F5, Qt::NoModifier);
    ASSERT_TRUE(eventually([&] { return curves.figure().chart().legend.size() == 3; }));
    const Chart& chart = curves.figure().chart();
    EXPECT_EQ(chart.panels.at(0).y.range, Range(0, 100));
    EXPECT_EQ(chart.legend[0].glyph, Glyph::Diamond);
    EXPECT_GT(placeOf(curves, Spot::Part::Legend).x(), curves.frames().at(0).rect.right());
    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                HasSubstr("--title 'Ring against Tree' --legend right --y-scale linear --y-limits ,100 --rename "
                          "Ring=a=b --marker Ring=diamond"));

    click("saveStyle");
    saveAs("style.json");
    runRingside({"report", sweep, "--style", pathOf("style.json"), "-o", pathOf("report.pdf")});
    EXPECT_THAT(textOfPdf(pathOf("report.pdf")), AllOf(HasSubstr("a=b"), Not(testing::ContainsRegex("Ring[^s]"))));
}

TEST_F(Editing, SettingsOfTheFirstReleaseOpenWhole) {
    const QSettings stored(QString::fromStdString(sourcePath("tests/fixtures/settings-v1.conf")), QSettings::IniFormat);
    for (const QString& key : stored.allKeys()) {
        QSettings("ringside", "ringside").setValue(key, stored.value(key));
    }
    MainWindow next;
    next.show();
    EXPECT_TRUE(next.findChild<QAction*>("dark")->isChecked());
    EXPECT_FALSE(next.findChild<QAction*>("watch")->isChecked());
    EXPECT_THAT(next.findChild<QPushButton*>("recent")->text().toStdString(), HasSubstr("invented.tp8.sm90.csv"));
    next.open({QString::fromStdString(sweep)});
    for (const char* list : {"sources", "views", "filters"}) {
        EXPECT_TRUE(eventually([&] { return next.findChild<QTreeWidget*>(list)->isVisible(); })) << list;
    }
}

} // namespace ringside
