// Taking figures, commands, tables and reports out of the window.

#include "tests/support/documents.h"
#include "tests/ui/window_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QMimeData>
#include <QProgressDialog>
#include <QPushButton>
#include <QStatusBar>
#include <QtTest/QTest>

#include <filesystem>

namespace ringside {
namespace {

class Exporting : public WindowTest {
protected:
    static std::string sweepRows() {
        std::string rows = sweepHeader;
        for (const int ranks : {2, 4}) {
            for (const int tokens : {1, 2, 4}) {
                rows += fmt::format("{0},float32,{1},{2},8,A,NONE,{3}\n{0},float32,{1},{2},8,B,NONE,5\n{0},float32,{1},"
                                    "{2},8,\"C, late\",NONE,9\n",
                                    ranks, 32 * tokens, tokens, ranks * tokens);
            }
        }
        return rows;
    }

    void openWorkspace(const Workspace& workspace) {
        saveWorkspace(workspace, pathOf("w.ringside"));
        drop({pathOf("w.ringside")});
    }

    void saveAs(const std::string& name) {
        std::filesystem::remove(pathOf(name));
        chooseFile(pathOf(name));
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(pathOf(name)); }));
    }

    /// With the export dialog open. The command goes through a real shell.
    void expectCommandToDrawTheExport(std::string output = {}) {
        click("saveFigure");
        saveAs("window.svg");
        click("copyAsCommand");
        const std::string command = QGuiApplication::clipboard()->text().toStdString();
        output = output.empty() ? split(command, ' ').back() : output;
        const Outcome outcome = Program("bash", {"-c", R"(cd "$0" && PATH=${1%/*}:$PATH && )" + command, pathOf(""),
                                                 ringsidePath().toStdString()})
                                    .finish();
        ASSERT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
        EXPECT_TRUE(contentOf(pathOf(output)) == contentOf(pathOf("window.svg"))) << command;
    }

    std::string sweep = write("a 'sweep' [1].csv", sweepRows());
};

} // namespace

TEST_F(Exporting, TheCopiedCommandDrawsTheSameFigureWithZoomFiltersNamesAndWording) {
    Exploration state{.filters = {Filter::parse(R"(strategy!=C\, late,none)"), Filter::parse("not_here=1")},
                      .excluded = {{Filter::equal("tokens", 1), Filter::equal("strategy", "B")}},
                      .slices = {{Kind::Sweep, {Filter::equal("ranks", 4)}}}};
    state.views["sweep/heatmap"].set("value", "busbw_gbs");
    state.views["sweep/heatmap"].set("zoom", "-0.25,1.125,-0.5,0.5");
    openWorkspace(
        {{{{.path = sweep, .name = "it's $(mine)", .facts = {parseOverride("device=A: B")}}}}, state, "sweep/heatmap"});
    figureWith("4 ranks");
    click("export");
    type("sizeText", "two-columns");
    type("title", "-a `title`");
    shown<QAbstractButton>("show-finding").click();
    expectCommandToDrawTheExport("heatmap.svg");
    EXPECT_THAT(svgText(pathOf("heatmap.svg")),
                AllOf(HasSubstr("-a `title`"), HasSubstr("A: B"), HasSubstr("it's $(mine)"),
                      HasSubstr("1 selection left out"), HasSubstr("Bus bandwidth"), Not(HasSubstr("runs from"))));
}

TEST_F(Exporting, TheCopiedCommandDrawsTheSameFigureInEveryView) {
    click("examples");
    clickView("Strategy map");
    figureWith("Fastest strategy");
    for (const QString& title : viewTitles()) {
        SCOPED_TRACE(title.toStdString());
        clickView(title);
        ASSERT_TRUE(eventually([this] { return shown<QPushButton>("export").isEnabled(); }));
        click("export");
        expectCommandToDrawTheExport();
        QTest::keyClick(&shown<QDialog>(), Qt::Key_Escape);
    }
}

TEST_F(Exporting, AWorkspaceDrawsOnTheCommandLineWhatItShowsInTheWindow) {
    Exploration state{.selection = {Kind::Training, {Filter::parse("tp>=4")}}};
    state.views["training/parallel"].set("invert", "dp");
    openWorkspace({{{{examplePath("invented-training.csv")}}}, state, "training/parallel"});
    figureWith("selected runs");
    click("export");
    expectCommandToDrawTheExport("parallel.svg");
    EXPECT_EQ(runRingside({"plot", pathOf("w.ringside"), "-o", pathOf("w.svg")}).status, 0);
    EXPECT_TRUE(contentOf(pathOf("w.svg")) == contentOf(pathOf("window.svg")));
}

TEST_F(Exporting, ThePreviewFollowsTheSizeAndAnImpossibleOneCannotBeSaved) {
    drop({sweep});
    figureWith("Fastest strategy");
    window.findChild<QAction*>("dark")->trigger();
    click("export");
    type("sizeText", "100x200mm");
    ASSERT_TRUE(eventually([this] { return shown<QLabel>("outcome").text().startsWith("100 × 200 mm"); }));
    const QImage preview = shown<QLabel>("preview").pixmap().toImage();
    EXPECT_NEAR(preview.height(), 2 * preview.width(), 2);
    EXPECT_EQ(preview.pixelColor(1, 1), Qt::white);

    type("sizeText", "0x0mm");
    ASSERT_TRUE(eventually([this] { return shown<QLabel>("outcome").text().contains("0x0mm' is not from"); }));
    EXPECT_FALSE(shown<QPushButton>("saveFigure").isEnabled());
}

TEST_F(Exporting, TheClipboardGetsAnImageAndADrawing) {
    drop({sweep});
    figureWith("Fastest strategy");
    click("export");
    type("sizeText", "4x3in");
    click("copyImage");
    EXPECT_EQ(QGuiApplication::clipboard()->image().size(), QSize(1200, 900));
    EXPECT_THAT(parseSvg(QGuiApplication::clipboard()->mimeData()->data("image/svg+xml").toStdString()).text,
                HasSubstr("Fastest strategy"));
}

TEST_F(Exporting, PastedTextHasNoCommand) {
    QGuiApplication::clipboard()->setText(QString::fromStdString(contentOf(sweep)));
    press(Qt::Key_V);
    figureWith("Fastest strategy");
    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("cannot name 'Pasted text 1'"));
}

TEST_F(Exporting, ATableIsWrittenInTheFormatOfItsName) {
    drop({sweep});
    figureWith("Fastest strategy");
    window.findChild<QAction*>("exportTable")->trigger();
    saveAs("map.tex");
    EXPECT_THAT(contentOf(pathOf("map.tex")), AllOf(HasSubstr(R"(\begin{tabular})"), HasSubstr(R"(margin\_pct)")));
}

TEST_F(Exporting, AReportHasTheWindowsFilters) {
    openWorkspace({{{{sweep}}}, {.filters = {Filter::parse("ranks=4")}}, "sweep/strategy-map"});
    figureWith("Fastest strategy");
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    saveAs("report.pdf");
    EXPECT_THAT(textOfPdf(pathOf("report.pdf")),
                AllOf(HasSubstr("4 ranks"), HasSubstr("Provenance"), Not(HasSubstr("2 ranks"))));
}

TEST_F(Exporting, ACancelledReportLeavesNothing) {
    click("examples");
    clickView("Strategy map");
    figureWith("Fastest strategy");
    window.findChild<QAction*>("exportReport")->trigger();
    QTest::keyClick(&shown<QComboBox>("fileTypeCombo"), Qt::Key_End);
    chooseFile(pathOf("report"));
    ASSERT_TRUE(eventually([this] { return shown<QProgressDialog>().value() >= 1; }));
    ASSERT_TRUE(std::filesystem::exists(pathOf("report")));
    click("cancelReport");
    EXPECT_FALSE(std::filesystem::exists(pathOf("report")));
    EXPECT_EQ(visible<QProgressDialog>(), nullptr);
}

} // namespace ringside
