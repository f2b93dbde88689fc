#include "cli/wording.h"
#include "core/views/analysis_chart.h"
#include "tests/support/scratch.h"
#include "tests/support/serving_runs.h"

#include <algorithm>

namespace ringside {

namespace {

class Pooling : public ScratchTest {
protected:
    /// Two sizes, each measured at 10 and at 12 µs, with the two cells in one more column.
    ViewResult sweepWith(const std::string& column, const std::string& one, const std::string& other,
                         ViewSpec spec = {}) const {
        write("a.csv",
              fmt::format(
                  "world_size,size,strategy,time_us,{0}\n2,8,A,10,{1}\n2,8,A,12,{2}\n2,16,A,10,{1}\n2,16,A,12,{2}\n",
                  column, one, other));
        spec.view = "curves";
        return view(spec);
    }

    ViewResult paretoOf(const std::string& runs, ViewSpec spec = {}) const {
        write("a.json", runs);
        spec.view = "pareto";
        return view(spec);
    }

    Chart chartNamed(const std::string& name) const {
        return chartOf(analyseSlice(open().datasets, {.view = name}), {}, consoleSentence);
    }
};

Names legendTexts(const Chart& chart) {
    Names texts(chart.legend.size());
    std::ranges::transform(chart.legend, texts.begin(), &LegendEntry::text);
    return texts;
}

} // namespace

TEST_F(Pooling, ASettingKeepsRunsApartAndANoteDoesNot) {
    for (const Names& setting : std::vector<Names>{{"graphs", "on", "off"},
                                                   {"threads", "4", "8"},
                                                   {"commit", "1a2b", "3c4d"},
                                                   {"version", "2.1", "2.10"},
                                                   {"gpu_id", "0", "1"},
                                                   {"flag", "", "x"}}) {
        EXPECT_EQ(cells(sweepWith(setting[0], setting[1], setting[2]).table, "repeats"), "1;1;1;1") << setting[0];
    }
    for (const Names& note : std::vector<Names>{{"run", "1", "2"},
                                                {"seed", "7", "8"},
                                                {"pid", "70", "81"},
                                                {"when", "2026-03-01", "2026-03-02"},
                                                {"Comment", "a", "b"},
                                                {"why", "the fans were very loud", "after we had lunch today"},
                                                {"std_us", "1", "2"}}) {
        EXPECT_EQ(cells(sweepWith(note[0], note[1], note[2]).table, "time_us repeats pooled"),
                  fmt::format("11,2,{0};11,2,{0}", note[0]));
    }
}

TEST_F(Pooling, TheUserMergesOrSplitsByAnyColumn) {
    const ViewResult apart = sweepWith("graphs", "on", "off");
    EXPECT_EQ(cells(apart.table, "strategy time_us"),
              "A (graphs=off),12;A (graphs=on),10;A (graphs=off),12;A (graphs=on),10");
    EXPECT_THAT(textsOf(apart.notes), testing::Contains(HasSubstr("--merge graphs")));
    const ViewResult merged = sweepWith("graphs", "on", "off", {.options = {{"merge", "graphs"}}});
    EXPECT_EQ(cells(merged.table, "strategy time_us"), "A,11;A,11");
    EXPECT_THAT(textsOf(merged.notes), testing::Contains("Merged: graphs (off, on)."));
    EXPECT_EQ(sweepWith("run", "1", "2", {.by = {"strategy", "run"}}).table.rowCount(), 4);
    EXPECT_THAT(errorOf([this] { sweepWith("run", "1", "2", {.options = {{"merge", "time_us"}}}); }),
                HasSubstr("only settings can be merged"));

    write("b.csv", "world_size,size,strategy,time_us\n2,8,A,20\n");
    EXPECT_EQ(cells(sweepWith("run", "1", "2", {.options = {{"merge", "source"}}}).table, "strategy time_us repeats"),
              "A,12,3;A,11,2");
}

TEST_F(Pooling, EachDoubtHasItsOwnLookAndIsInTheFinding) {
    write("a.csv", "world_size,size,strategy,time_us,status\n2,1,A,10,\n2,1,A,30,\n2,2,A,10,\n2,2,A,,crash\n2,4,A,,"
                   "crash\n2,8,A,1,wrong\n2,16,A,10,\n");
    const Chart chart = chartNamed("heatmap");
    EXPECT_THAT(legendTexts(chart), ElementsAre("failed", "≠ wrong result", "partly failed", "repeats disagree"));
    EXPECT_THAT(chart.finding, HasSubstr("Of 5 measurements, 1 failed and 1 gave a wrong result. In doubt: 1 "
                                         "measurement (partly failed), 1 measurement (repeats disagree)."));
    ASSERT_EQ(chart.panels.at(0).dots.size(), 2);
    EXPECT_NE(chart.panels[0].dots[0].glyph, chart.panels[0].dots[1].glyph);
    EXPECT_THAT(chart.describe(0), testing::IsSupersetOf({"Median of\t2 repeats", "Doubt\trepeats disagree"}));
}

TEST_F(Pooling, AFindingSpeaksOnlyOfWhatIsDrawn) {
    write("a.csv", "world_size,size,strategy,time_us\n2,0,A,1\n2,8,A,20\n");
    EXPECT_THAT(view({.view = "curves"}).finding, HasSubstr("least latency is 20 µs"));
}

TEST_F(Pooling, ServingSeriesAreNamedByWhatTellsThemApart) {
    const auto tagged = [](int load, const std::string& tags) { return vllmResult(load, 100.0 + load, tags); };
    const std::string engines =
        tagged(1, R"(,"engine":"x")") + tagged(8, R"(,"engine":"x")") + tagged(1, R"(,"engine":"y")");
    EXPECT_EQ(cells(paretoOf(engines).table, "label concurrency"), "a engine=x,1;a engine=x,8;a engine=y,1");
    EXPECT_EQ(cells(paretoOf(engines, {.options = {{"merge", "engine"}}}).table, "label repeats"), "a,2;a,1");
    EXPECT_EQ(cells(paretoOf(tagged(1, "") + tagged(1, R"(,"ramp_up_strategy":"linear")")).table, "label"),
              "a ramp_up_strategy=linear;a");
    EXPECT_EQ(cells(paretoOf(tagged(1, R"(,"name":"x_conc1")") + tagged(8, R"(,"name":"x_conc8")") +
                             tagged(8, R"(,"name":"y_conc8")"))
                        .table,
                    "label"),
              "a name=x;a name=x;a name=y");
}

TEST_F(Pooling, AColumnThatFollowsTheLoadOrAResultMakesNoSeries) {
    std::string runs;
    for (const int load : {1, 4, 16}) {
        runs += vllmResult(
            load, 100.0 * load,
            fmt::format(R"(,"max_num_seqs":{},"warm":{},"score":{}.5,"seed":{})", load, 3 + load, load, load));
    }
    EXPECT_EQ(cells(paretoOf(runs).table, "label"), "a;a;a");
}

TEST_F(Pooling, CountedFoldersAreOneSeriesUnlessTheyShareALoad) {
    write("job_01/r.json", vllmResult(1, 100));
    write("job_02/r.json", vllmResult(8, 300));
    const auto seriesCount = [this] {
        const Table table = view({.view = "pareto"}).table;
        return table["label"].distinct(table.allRows()).size();
    };
    EXPECT_EQ(seriesCount(), 1);
    write("job_02/r.json", vllmResult(1, 300));
    EXPECT_EQ(seriesCount(), 2);
}

TEST_F(Pooling, NearLengthsNeverFormAChain) {
    const auto workloads = [this](const std::vector<std::pair<double, double>>& lengths) {
        std::string runs;
        int load = 0;
        for (const auto& [input, output] : lengths) {
            runs += vllmResult(++load, 100, "", input, output);
        }
        const Table table = paretoOf(runs).table;
        return table["workload"].distinct(table.allRows()).size();
    };
    EXPECT_EQ(workloads({{1000, 50}, {1010, 50}, {1100, 50}}), 2);
    EXPECT_EQ(workloads({{1000.5, 50}, {1250, 50}}), 1);
    EXPECT_EQ(workloads({{1000.5, 50}, {1250, 50}, {1500, 50}, {1900, 50}, {2400, 50}}), 3);
    EXPECT_EQ(workloads({{1000, 50}, {1000, 100}}), 2);
    EXPECT_EQ(workloads({{1000, 50}, {1000, 90}}), 1);
    EXPECT_THAT(textsOf(view({.view = "pareto"}).notes), testing::Contains(HasSubstr("from 50 to 90 tokens")));
}

TEST_F(Pooling, FailedRequestsAndUnlikeToolsReachTheFigure) {
    const ViewResult result = paretoOf(vllmResult(1, 100) + vllmResult(8, 900, R"(,"failed":300)"));
    EXPECT_EQ(cells(result.table, "concurrency doubt"), "1,;8,partly failed");
    EXPECT_THAT(textsOf(result.notes), testing::Contains(HasSubstr("75\u00a0% of the requests failed")));
    EXPECT_THAT(legendTexts(chartNamed("pareto")), testing::Contains("partly failed"));

    write("b/profile_export_aiperf.json",
          aiperfSummary(9, R"({"concurrency":8})", R"(,"reasoning_token_count":{"avg":60})"));
    EXPECT_THAT(view({.view = "pareto"}).finding, HasSubstr("aiperf counts reasoning tokens"));
}

TEST_F(Pooling, PointsAreLabelledByTheLoadThatVaries) {
    write("a.json", vllmResult(32, 100, R"(,"request_rate":2)") + vllmResult(32, 300, R"(,"request_rate":6)"));
    const Chart chart = chartNamed("pareto");
    EXPECT_EQ(chart.panels.at(0).dots.at(1).label, "6");
}

TEST_F(Pooling, LayoutsCompeteOnTheSameHardwareAndShowWhatElseDiffers) {
    write("a.csv", "System,dp,tp,recompute,mfu\nnew,2,2,full,40\nnew,2,2,none,50\nold,2,2,none,20\n");
    const ViewResult result = view({.view = "parallel"});
    EXPECT_EQ(cells(result.table, "place"), "2;1;1");
    EXPECT_THAT(result.axes, testing::Contains("recompute"));
    EXPECT_EQ(cells(view({.view = "parallel", .options = {{"merge", "System"}}}).table, "place"), "2;1;3");
}

TEST_F(Pooling, AGridOfAMixedFolderHasItsOwnAxes) {
    write("shaped.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,10\n");
    write("sizes.csv", "world_size,size,strategy,time_us\n2,8,A,1\n2,8,B,2\n4,8,A,1\n4,8,B,2\n");
    const Analysis map = analyseSlice(open().datasets, {.view = "strategy-map"});
    EXPECT_EQ(map.result.y, "ranks");
    EXPECT_EQ(cells(map.result.table, "ranks"), "2;4");
}

} // namespace ringside
