#include "tests/support/documents.h"
#include "tests/support/program.h"

#include <filesystem>

namespace ringside {

namespace {

class BoardCommand : public ScratchTest {
protected:
    std::string sweep = write("sweep.csv", std::string(sweepHeader) + R"(2,float32,4,1,1,Ring,NONE,10
2,float32,4,1,1,Tree,NONE,20
2,float32,8,2,1,Ring,NONE,30
2,float32,8,2,1,Tree,NONE,20
)");
};

} // namespace

TEST_F(BoardCommand, SeveralViewsStandSideBySideUnderOneTitle) {
    ASSERT_EQ(runRingside({"plot", "strategy-map,heatmap", sweep, "--title", "Both", "--color", "Ring=#123456", "-o",
                           pathOf("a.svg")})
                  .status,
              0);
    const Svg svg = parseSvg(contentOf(pathOf("a.svg")));
    EXPECT_THAT(svg.text, testing::ContainsRegex("Both.*\\(a\\) .*\\(b\\) "));
    EXPECT_TRUE(svg.rectsByFill.contains("#123456"));
    EXPECT_GT(svg.viewBox.width(), 2 * svg.viewBox.height());
}

TEST_F(BoardCommand, ASavedBoardIsDrawnByItsNameAndIsPartOfAReport) {
    const std::string workspace = sourcePath("tests/fixtures/workspace-v2.ringside");
    ASSERT_EQ(runRingside({"plot", workspace, "--figure", "Load", "-o", pathOf("a.svg")}).status, 0);
    EXPECT_THAT(svgText(pathOf("a.svg")), AllOf(HasSubstr("Under load"), HasSubstr("(b) First token"),
                                                HasSubstr("Our limit"), HasSubstr("7 files")));
    EXPECT_THAT(contentOf(pathOf("a.svg")), AllOf(HasSubstr(R"(width="200mm")"), HasSubstr("#4477aa")));
    EXPECT_THAT(runRingside({"plot", workspace, "--figure", "Other", "-o", pathOf("a.svg")}).err,
                HasSubstr("its figures are: Load"));

    ASSERT_EQ(runRingside({"report", workspace, "-o", pathOf("report")}).status, 0);
    EXPECT_THAT(contentOf(pathOf("report/index.html")),
                testing::ContainsRegex("<h2>Overview</h2>.*<h2>Load</h2>.*Our limit.*<h2>1\\. "));
    EXPECT_TRUE(std::filesystem::exists(pathOf("report/board1-Load.png")));
}

TEST_F(BoardCommand, ATypedLineWithNoPlaceIsAnError) {
    const auto outcome = runRingside({"plot", "curves", sweep, "--rule", "y=soon:limit", "-o", pathOf("a.svg")});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("the axes have no such place"));
}

TEST_F(BoardCommand, ANarrowPageStacksTheViews) {
    ASSERT_EQ(runRingside({"plot", "strategy-map,curves", sweep, "--size", "one-column", "-o", pathOf("a.svg")}).status,
              0);
    const Svg svg = parseSvg(contentOf(pathOf("a.svg")));
    EXPECT_GT(svg.viewBox.height(), 1.5 * svg.viewBox.width());
}

TEST_F(BoardCommand, AStyleMustNameASeriesThatSomeFigureHas) {
    for (const Names& command : {Names{"plot", "strategy-map,heatmap"}, Names{"report"}}) {
        const auto outcome = runRingside(unionOf(command, {sweep, "--rename", "Star=S", "-o", pathOf("a.pdf")}));
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("its series are: Ring, Tree"));
    }
    EXPECT_THAT(runRingside({"report", sweep, "--rename", "Ring=R", "-o", pathOf("a.pdf")}).err,
                testing::Not(HasSubstr("not drawn")));
}

} // namespace ringside
