#include "core/views/facets.h"
#include "core/views/selection.h"
#include "tests/support/scratch.h"

#include <filesystem>

namespace ringside {
namespace {

class Exploring : public ScratchTest {
protected:
    Analysis analyse(const ViewSpec& spec) const { return analyseSlice(open().datasets, spec); }

    /// One rank's Inspector log, with an all-reduce of each time.
    void writeRank(int rank, const std::vector<int>& timesUs, int firstNumber = 1) const {
        std::string log;
        for (const int timeUs : timesUs) {
            log += fmt::format(R"({{"header":{{"id":"a","rank":{},"n_ranks":3}},"coll_perf":{{"coll":"AllReduce",)"
                               R"("coll_sn":{},"coll_msg_size_bytes":8,"coll_exec_time_us":{}}}}})"
                               "\n",
                               rank, firstNumber++, timeUs);
        }
        write(fmt::format("rank{}.log", rank), log);
    }

    void writeSweep() const {
        write("s.csv", std::string(sweepHeader) + "2,float32,1000,1,250,A,NONE,10\n2,float32,1000,1,250,A,NONE,20\n"
                                                  "2,float32,1000,1,250,A,NONE,60\n2,float32,2000,2,250,A,NONE,25\n"
                                                  "2,float32,1000,1,250,B,NONE,40\n2,float32,2000,2,250,B,NONE,50\n"
                                                  "2,float32,4000,4,250,A,NONE,80\n2,float32,4000,4,250,B,NONE,50\n"
                                                  "2,float32,4000,4,250,AUTO,NONE,60\n");
    }
};

} // namespace

TEST_F(Exploring, TheBreakdownLeavesOutSetUpAndWarmUp) {
    const std::string steady = "all_reduce,8,3\nall_reduce,8,3\nall_gather,16,2\nepoch_end,0,10\n";
    write("a.csv",
          "comm_type,msg_size,_elapsed_time\nbroadcast,8,900\nepoch_end,0,900\nall_gather,16,500\nepoch_end,0,510\n" +
              steady + steady);
    const ViewResult result = view({.view = "breakdown"});
    EXPECT_EQ(cells(result.table, "op count total_us share_pct"), "all_reduce,4,12000,75;all_gather,2,4000,25");
    EXPECT_THAT(result.finding, HasSubstr("all_reduce takes 75\u00a0% of the 16 ms"));
    EXPECT_THAT(join(textsOf(result.notes), " "), HasSubstr("Warm-up is left out: 1 leading iteration"));
}

TEST_F(Exploring, TheBreakdownOfAJobCountsEachCollectiveOnce) {
    writeRank(0, {10, 20});
    writeRank(1, {70, 70});
    EXPECT_EQ(cells(view({.view = "breakdown"}).table, "count total_us"), "2,30");
}

TEST_F(Exploring, TheStragglerIsTheRankThatLooksFastest) {
    writeRank(0, {50, 40, 9});
    writeRank(1, {55, 45, 30});
    // It lost its first record, so order alone would pair the wrong calls.
    writeRank(2, {10, 12, 7}, 2);
    const ViewResult result = view({.view = "stragglers"});
    EXPECT_EQ(cells(result.table, "rank calls waited_for wait_us transfer_us"), "0,3,2,30,69;1,3,0,61,69;2,2,1,3,19");
    EXPECT_THAT(join(textsOf(result.notes), " "), HasSubstr("1 call without a match"));
    // A filter chooses what is shown, and never what a call is compared with.
    const ViewResult one = view({.view = "stragglers", .where = {Filter::parse("rank=1")}});
    EXPECT_EQ(cells(one.table, "wait_us"), "61");
    EXPECT_EQ(one.finding, "None of the ranks shown ever comes last.");
}

TEST_F(Exploring, CurvesCarryTheQuartilesInTheUnitShown) {
    writeSweep();
    const ViewSpec first{.view = "curves", .where = {Filter::parse("strategy=A"), Filter::parse("tokens<4")}};
    EXPECT_EQ(cells(view(first).table, "bytes time_us"), "1000,20;2000,25");
    EXPECT_EQ(cells(view(first).part(Part::Spread), "low high"), "15,40;,");
    ViewSpec bandwidth = first;
    bandwidth.y = "algbw_gbs";
    EXPECT_EQ(cells(view(bandwidth).part(Part::Spread), "low high"), "0.025,0.0666666667;,");
}

TEST_F(Exploring, TheStrategyMapSaysHowFarTheFirstWinnerHoldsAndWhatAutoLoses) {
    writeSweep();
    EXPECT_THAT(
        view({.view = "strategy-map"}).finding,
        testing::EndsWith(
            "A wins up to 1.95 KiB. AUTO loses 20\u00a0% on average. In doubt: 1 measurement (repeats disagree)."));
}

TEST_F(Exploring, ARunsSamplesGiveBoxesWhoseMediansAreItsTimes) {
    std::filesystem::copy(sourcePath("resources/examples/cpu-sweep"), pathOf("run"));
    const Table boxes = view({.view = "boxplot"}).table;
    const Table points = view({.view = "heatmap", .where = {Filter::parse("status=ok")}}).table;
    ASSERT_GT(boxes.rowCount(), 1);
    EXPECT_EQ(cells(boxes, "strategy median_us"), cells(points, "strategy time_us"));
    EXPECT_GT(boxes["count"].number(0), 1);
}

TEST_F(Exploring, RequestsComeFromTheRecordsOnlyIfTheyAreThisRuns) {
    std::filesystem::copy(sourcePath("tests/fixtures/producers/aiperf-0.3.0"), pathOf("run"));
    const Table run = view({.view = "rows"}).table;
    const Table sampled = view({.view = "boxplot"}).table;
    EXPECT_NEAR(sampled["q3_us"].number(0), 1000 * run["ttft_ms_p75"].number(0), 1e-6);
    EXPECT_TRUE(sampled["whisker_high_us"].at(0).known());

    write("run/profile_export.jsonl", formatSample("aiperf-records/sample.jsonl"));
    const Table reported = view({.view = "boxplot"}).table;
    EXPECT_EQ(cells(reported, "count q3_us"), cells(sampled, "count q3_us"));
    EXPECT_FALSE(reported["whisker_high_us"].at(0).known());
}

TEST_F(Exploring, FailedRunsAreListedAndRepeatsHaveTheirSpread) {
    const std::string run =
        R"({{"model_id":"M","max_concurrency":{},"completed":{},"failed":9,"output_throughput":{},"mean_tpot_ms":10}})";
    write("a.json", fmt::format(fmt::runtime(run + run + run), 8, 5, 100, 8, 5, 120, 16, 0, 0));
    const ViewResult result = view({.view = "curves"});
    EXPECT_EQ(cells(result.table, "concurrency output_tok_s"), "8,110");
    EXPECT_EQ(cells(result.part(Part::Spread), "low high"), "100,120");
    EXPECT_EQ(cells(result.inset, "Load Why"), "concurrency 16,all 9 requests failed");
    EXPECT_THAT(textsOf(result.notes), testing::Contains(HasSubstr("supply it with --set gpus=N")));
}

TEST_F(Exploring, AMarkOfOneViewSelectsItsRowsAndTheMarksOfAnother) {
    writeSweep();
    const Selection point = selectionOfMark(analyse({.view = "strategy-map"}), 0);
    EXPECT_EQ(point.describe(), "tokens is 1 · hidden size is 250");
    const Analysis curves = analyse({.view = "curves"});
    EXPECT_EQ(cells(curves.subject.table.take(selectedRows(curves, point)), "time_us"), "10;20;60;40");
    EXPECT_EQ(cells(curves.result.table.take(selectedMarks(curves, point)), "strategy bytes"), "A,1000;B,1000");
    EXPECT_TRUE(selectedMarks(curves, {Kind::CommLog, point.conditions}).empty());
}

TEST_F(Exploring, SharedFiltersPassOverDataThatLacksTheirColumn) {
    writeSweep();
    const ViewSpec spec{
        .view = "rows",
        .shared = {Filter::parse("concurrency=8"), filterWithout("strategy", {"B", "AUTO"})},
        .excluded = {{Filter::parse("tokens=1"), Filter::parse("time_us>15")}, {Filter::parse("op=x")}}};
    EXPECT_EQ(cells(view(spec).table, "time_us"), "10;25;80");
    EXPECT_EQ(Filter::parse(spec.shared[1].toString()), spec.shared[1]);
}

TEST_F(Exploring, FacetsAreTheColumnsThatVary) {
    writeSweep();
    Names offered;
    for (const Facet& facet : facetsOf(makeSubject(open().datasets, {}, {}))) {
        offered.push_back(facet.values.empty() ? fmt::format("{} to {}", facet.column, facet.range.high)
                                               : fmt::format("{} of {}", facet.column, facet.values.size()));
    }
    EXPECT_THAT(offered, ElementsAre("strategy of 3", "tokens of 3", "bytes of 3", "time_us to 80", "algbw_gbs to 0.1",
                                     "busbw_gbs to 0.1"));
}

TEST_F(Exploring, ANameKeepsTwoSourcesApartAndLabelsThem) {
    std::vector<Source> sources = openPaths(
        {write("a/v.csv", formatSample("vllm/summary.csv")), write("s.csv", formatSample("trtllm/sample.csv"))});
    sources[0].name = "before";
    sources[1].name = "H100";
    EXPECT_EQ(cells(tabulate(datasetsOf(sources), {.view = "pareto"}).table, "label"),
              "before v max_num_seqs=64;before v max_num_seqs=256");
    EXPECT_EQ(analyseSlice(datasetsOf(sources), {.view = "heatmap"}).origin, "H100");
}

} // namespace ringside
