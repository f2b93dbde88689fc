#include "core/chart/board.h"
#include "core/chart/editing.h"
#include "core/chart/places.h"
#include "core/views/analysis_chart.h"
#include "core/views/charts/iterations.h"
#include "tests/support/scratch.h"

namespace ringside {

namespace {

class FigureEdits : public ScratchTest {
protected:
    static Edits typed(const std::vector<Edits::Setting>& settings) {
        Edits edits;
        for (const auto& [key, value] : settings) {
            edits.set(key, value);
        }
        return edits;
    }

    Chart drawn(const char* name, const std::vector<Edits::Setting>& settings = {},
                const char* where = "ranks=2") const {
        return printedChart(
            analyseSlice(open().datasets, {.view = name, .where = {Filter::parse(where)}, .edits = typed(settings)}));
    }

    std::string sweep = write("s.csv", std::string(sweepHeader) + R"(2,float32,4096,1,1024,A,NONE,10
2,float32,4096,1,1024,B,NONE,20
2,float32,8192,2,1024,A,NONE,3000000
2,float32,8192,2,1024,B,NONE,21
4,float32,4096,1,1024,B,NONE,2
4,float32,4096,1,1024,C,NONE,3
)");
};

} // namespace

TEST_F(FigureEdits, AnyTextSurvivesItsSpelling) {
    const std::string awkward = R"(a=b, c:d @e..f \g)";
    const Edits edits{.title = awkward,
                      .x = {awkward, "1,024", "", "log"},
                      .legend = "right",
                      .hiddenParts = {"labels", "notes"},
                      .hiddenSeries = {awkward},
                      .rules = {{true, awkward, "1.5", awkward, awkward}, {false, "-0.5"}},
                      .callouts = {{awkward, awkward, awkward, awkward}},
                      .style = {{{awkward, 0x010203}}, {{awkward, awkward}}, {{awkward, Glyph::Diamond}}, "tol-muted"}};
    EXPECT_EQ(typed(edits.settings()), edits);
}

TEST_F(FigureEdits, AMistypedEditSaysWhatItTakes) {
    for (const auto& [key, value, advice] : {std::tuple{"rule", "500:SLO", "y=N:TEXT"},
                                             {"rule", "y=:SLO", "y=N:TEXT"},
                                             {"note", "1:text", "X,Y:TEXT"},
                                             {"x-limits", "5", "LOW,HIGH"},
                                             {"y-scale", "sqrt", "linear, log"},
                                             {"legend", "left", "top, right, bottom"},
                                             {"marker", "A=star", "circle"},
                                             {"hide", "axes", "title, caption"}}) {
        EXPECT_THAT(errorOf([setting = Edits::Setting(key, value)] { typed({setting}); }), HasSubstr(advice)) << key;
    }
}

TEST_F(FigureEdits, APlaceIsTypedAsTheAxisShowsIt) {
    const Panel panel =
        drawn("curves", {{"rule", "y=1.5 ms:limit"}, {"rule", "x=4KiB..6144"}, {"note", "8 KiB,3s:slow"}}).panels.at(0);
    EXPECT_EQ(panel.y.format(3e6), "3 s");
    EXPECT_EQ(panel.y.title, "Latency");
    EXPECT_EQ(panel.rules.at(0).span, Range(1500, 1500));
    EXPECT_EQ(panel.rules.at(1).span, Range(4096, 6144));
    EXPECT_EQ(panel.callouts.at(0).at, Position(8192, 3e6));
    EXPECT_EQ(nameOfPlace(panel.y, 1503.2), "1.5 ms");
    // Here the times are short, so the axis has its unit in the title.
    EXPECT_EQ(drawn("curves", {{"rule", "y=1.5 ms"}}, "ranks=4").panels.at(0).rules.at(0).span.low, 1500);
}

TEST_F(FigureEdits, ANoteOnACellFollowsItsNameAndItsPanel) {
    const Chart chart = drawn("heatmap", {{"note", "2,1024@B:here"}, {"rename", "B=Bee"}});
    EXPECT_THAT(chart.panels.at(0).callouts, testing::IsEmpty());
    EXPECT_EQ(chart.panels.at(1).callouts.at(0).at, Position(1, 0));

    const Chart without = drawn("heatmap", {{"note", "2,1024@B:here"}}, "ranks=4");
    EXPECT_THAT(without.warnings, ElementsAre(HasSubstr("is not drawn")));
    EXPECT_THAT(errorOf([&] { checkEditsTaken({&without, 1}, typed({{"note", "2,1024@B:here"}})); }),
                HasSubstr("no such place"));
}

TEST_F(FigureEdits, AnAxisGrowsToALineUnlessItHasLimits) {
    EXPECT_GT(drawn("curves", {{"rule", "y=500"}}, "ranks=4").panels.at(0).y.range.high, 500);
    const Chart limited = drawn("curves", {{"rule", "y=500"}, {"y-limits", "1,10"}}, "ranks=4");
    EXPECT_EQ(limited.panels.at(0).y.range, Range(1, 10));
    EXPECT_EQ(limited.refusedEdits.size(), 1);
    EXPECT_THAT(drawn("curves", {{"y-limits", "0,10"}}).warnings, ElementsAre(HasSubstr("no place '0'")));
    EXPECT_THAT(drawn("heatmap", {{"x-scale", "log"}}).warnings, ElementsAre(HasSubstr("not one of numbers")));
}

TEST_F(FigureEdits, ALevelIsNotDrawnAcrossPanelsOfDifferentUnits) {
    Chart chart{
        .panels = {{.title = "Tokens", .y = {.range = {0, 900}}}, {.title = "Power", .y = {.range = {0, 700}}}}};
    chart.timeColumn = "start_s";
    applyEdits(chart, typed({{"rule", "y=500:SLO"}, {"rule", "y=600@Power:Cap"}}));
    EXPECT_THAT(chart.panels[0].rules, testing::IsEmpty());
    ASSERT_EQ(chart.panels[1].rules.size(), 1);
    EXPECT_EQ(chart.panels[1].rules[0].text, "Cap");
    EXPECT_THAT(chart.warnings, ElementsAre(HasSubstr("names none of them: Tokens; Power")));
}

TEST_F(FigureEdits, PlacesAreNamedAsTheyWouldBeTyped) {
    Axis lanes{.scale = Axis::Scale::Bands};
    lanes.cellNames = {"rank 1", "rank 2 (−350 µs)"};
    EXPECT_EQ(placeOn(lanes, "rank 2"), 1);
    const Axis sizes = drawn("curves").panels.at(0).x;
    EXPECT_EQ(nameOfPlace(sizes, 8190), "8 KiB");
    const Axis linear = drawn("curves", {{"x-scale", "linear"}}).panels.at(0).x;
    EXPECT_EQ(numberTicks(linear, 5).at(1).label, "2 KiB");
}

TEST_F(FigureEdits, ALogScaleCountsThePointsThatItCannotShow) {
    Chart chart{.panels = {{.y = {.range = {0, 10}}, .dots = {{{1, 0}}, {{1, 2}}, {{1, 9}}}}}};
    applyEdits(chart, typed({{"y-scale", "log"}}));
    EXPECT_TRUE(chart.panels[0].y.range.low > 0 && chart.panels[0].y.range.contains(2));
    EXPECT_THAT(chart.warnings, ElementsAre(HasSubstr("1 point at or below 0")));
}

TEST_F(FigureEdits, APartWithAFixedColourIsASeriesToo) {
    Chart chart{.finding = "idle time",
                .legend = {{"idle", paints::skipped}},
                .panels = {{.boxes = {{.fill = paints::skipped}, {.fill = paints::blue}}}}};
    applyEdits(chart, typed({{"color", "idle=#112233"}, {"rename", "idle=bubble"}}));
    EXPECT_EQ(chart.panels[0].boxes[0].fill, Paint::ofSeries(0));
    EXPECT_EQ(chart.panels[0].boxes[1].fill, paints::blue);
    EXPECT_EQ(chart.legend[0].text, "bubble");
    EXPECT_EQ(chart.finding, "idle time");
}

TEST_F(FigureEdits, ABoardSharesItsLegendItsColoursAndTheAxesThatMatch) {
    const auto curvesOf = [this](const char* where) { return drawn("curves", {{"y-label", "Time"}}, where); };
    const Board board = composeBoard({}, {curvesOf("strategy=B"), curvesOf("ranks=4"), drawn("heatmap")});
    EXPECT_EQ(board.heading.legend.size(), 2);
    EXPECT_THAT(board.charts[0].legend, testing::IsEmpty());
    EXPECT_EQ(board.charts[0].panels[0].dots.at(0).colour, board.charts[1].panels[0].dots.at(0).colour);
    EXPECT_EQ(board.charts[0].panels[0].y.range, board.charts[1].panels[0].y.range);
    EXPECT_THAT(board.charts[2].title, testing::StartsWith("(c) "));

    const Board apart = composeBoard({.sharesAxes = false}, {curvesOf("strategy=B"), curvesOf("ranks=4")});
    EXPECT_NE(apart.charts[0].panels[0].y.range, apart.charts[1].panels[0].y.range);
}

TEST_F(FigureEdits, AFewSeriesOfManyGetTheFirstColours) {
    std::string many = sweepHeader;
    for (int strategy = 10; strategy < 50; ++strategy) {
        many += fmt::format("{},float32,4,1,1,S{},NONE,5\n", strategy < 48 ? 8 : 2, strategy);
    }
    write("s.csv", many);
    const Chart chart = drawn("curves");
    EXPECT_EQ(chart.legend.at(1).colour, Paint::ofSeries(1));
    EXPECT_EQ(chart.series.at(1), Value("S49"));
}

TEST_F(FigureEdits, WarmUpDoesNotSetTheScale) {
    TableBuilder steps({"iteration", "time_us", "comm_us", "warmup"});
    steps.addRow(0, 9e6, unknown, true);
    steps.addRow(1, 100, unknown, false);
    const Chart chart = drawIterations(summariseIterations(steps.finish()), {});
    const Panel& panel = chart.panels.at(0);
    EXPECT_LT(panel.y.range.high, 200);
    EXPECT_THAT(chart.notes, ElementsAre(HasSubstr("as far as 9 s")));
    EXPECT_TRUE(panel.y.range.contains(panel.dots[0].at.y));
}

} // namespace ringside
