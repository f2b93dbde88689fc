#include "tests/support/scratch.h"

#include <filesystem>

namespace ringside {
namespace {

class SweepViews : public ScratchTest {
protected:
    /// Rows of "tokens,strategy,time".
    void sweep(const Names& rows, const std::string& name = "a.csv", int ranks = 2) const {
        std::string content = "world_size,dtype,hidden_size,num_tokens,strategy,time_us\n";
        for (const std::string& row : rows) {
            content += fmt::format("{},float32,8,{}\n", ranks, row);
        }
        write(name, content);
    }
};

} // namespace

TEST_F(SweepViews, RepeatsArePooledByTheirMedian) {
    sweep({"1,A,1", "1,A,100", "1,A,3", "1,A,0"});
    EXPECT_EQ(cells(view({.view = "heatmap"}).table, "time_us repeats algbw_gbs status"), "3,3,0.0106666667,ok");
}

TEST_F(SweepViews, AutoAndSkippedNeverWin) {
    sweep({"1,AUTO,5", "1,A,10", "1,B,15", "1,C,0", "2,AUTO,5"});
    EXPECT_EQ(cells(view({.view = "strategy-map"}).table, "tokens best best_time_us runner_up margin_pct tie"),
              "1,A,10,B,50,false;2,,,,,");
    EXPECT_EQ(cells(view({.view = "regret"}).table, "strategy regret_pct"), "A,0;AUTO,-50;B,50;C,;AUTO,");
}

TEST_F(SweepViews, AWrongResultNeverWins) {
    std::filesystem::copy(sourcePath("tests/fixtures/run-v1"), pathOf("run"));
    const std::string fast =
        R"({"device":"CPU","collective":"all_reduce","ranks":3,"dtype":"bfloat16","fusion":"NONE","strategy":"RS_AG","tokens":1,"hidden":64,"bytes":128,"status":"ok","samples_us":[0.1]})";
    write("run/points.jsonl", contentOf(pathOf("run/points.jsonl")) + fast + "\n");
    EXPECT_EQ(cells(view({.view = "strategy-map"}).table, "best runner_up"), "MPI,;,");
}

TEST_F(SweepViews, ATieIsWithinTheSpreadOrUnderTwoPercent) {
    sweep({"1,A,100", "1,B,101.9", "2,A,100", "2,B,102.1", "4,A,80", "4,A,100", "4,A,120", "4,B,115", "8,A,99.9",
           "8,A,100.1", "8,B,101"});
    const ViewResult map = view({.view = "strategy-map"});
    EXPECT_EQ(cells(map.table, "tie"), "true;false;true;false");
    EXPECT_EQ(map.finding,
              "A is fastest at 4 of 4 points; 2 of the 4 are ties. In doubt: 1 measurement (repeats disagree).");
}

TEST_F(SweepViews, TwoFilesAreNamedApartOnlyWhereTheyMeet) {
    sweep({"1,A,10"}, "old/s.csv");
    sweep({"1,A,20"}, "new/s.csv");
    sweep({"1,A,30"}, "four.csv", 4);
    EXPECT_EQ(cells(view({.view = "heatmap"}).table, "ranks strategy time_us"),
              "2,A (new/s.csv),20;2,A (old/s.csv),10;4,A,30");
}

TEST_F(SweepViews, AnotherColumnCanCompete) {
    sweep({"1,A,10"});
    sweep({"1,A,30"}, "four.csv", 4);
    EXPECT_EQ(cells(view({.view = "strategy-map", .by = {"ranks"}}).table, "strategy best margin_pct"),
              "A,2 ranks,200");
}

TEST_F(SweepViews, TheSafestChoiceMustCoverEveryPoint) {
    sweep({"1,A,11", "1,B,10", "2,A,10"});
    EXPECT_THAT(view({.view = "regret"}).finding,
                HasSubstr("A loses least: 5\u00a0% on average and 10\u00a0% at worst"));
}

TEST_F(SweepViews, AFigureShowsTheFullestSliceUnlessAnotherIsWanted) {
    sweep({"1,A,10"}, "b.tp2.host.csv");
    sweep({"1,A,30", "2,A,40"}, "b.tp4.host.csv", 4);
    const Analysis fullest = analyseSlice(open().datasets, {.view = "heatmap"});
    EXPECT_EQ(fullest.slices.at(fullest.shown).label,
              "CPU ranks (no GPU) · all_reduce · 4 ranks · float32 · no fusion");
    EXPECT_EQ(cells(fullest.result.table, "time_us"), "30;40");
    EXPECT_EQ(
        cells(analyseSlice(open().datasets, {.view = "heatmap", .slice = fullest.slices.at(0).filters}).result.table,
              "time_us"),
        "10");
}

TEST_F(SweepViews, MistakesAreAnsweredWithTheChoices) {
    sweep({"1,A,10"});
    EXPECT_THAT(errorOf([this] { view({.view = "heat"}); }), HasSubstr("heatmap"));
    EXPECT_THAT(errorOf([this] { view({.view = "heatmap", .by = {"rank"}}); }),
                HasSubstr("the columns are: source, device"));
    EXPECT_THAT(errorOf([this] { view({.view = "heatmap", .x = "dtype"}); }), HasSubstr("two of tokens, hidden"));
    EXPECT_THAT(errorOf([this] { view({.view = "pareto"}); }), HasSubstr("needs serving data"));
    write("t.csv", "dp,tp,mfu\n1,1,1\n");
    EXPECT_THAT(errorOf([this] { view({.view = "rows"}); }), HasSubstr("--kind"));
    EXPECT_EQ(cells(view({.view = "rows", .kind = Kind::Training}).table, "dp"), "1");
}

TEST_F(SweepViews, AFilterThatKeepsNothingLeavesTheHeader) {
    sweep({"1,A,10"});
    const Table table = view({.view = "regret", .where = {Filter::parse("ranks=9")}}).table;
    EXPECT_EQ(table.rowCount(), 0);
    EXPECT_TRUE(table.has("regret_pct"));
}

TEST_F(SweepViews, ColumnsThatTheUserAddedAreHeeded) {
    write("a.csv", "world_size,size,strategy,time_us,device,status,graph\n2,8,A,5,H100,,on\n2,8,A,7,H100,,off\n2,8,B,1,"
                   "H100,Wrong,on\n2,8,A,50,A100,,on\n");
    const ViewResult map = view({.view = "strategy-map"});
    EXPECT_EQ(cells(map.table, "device best best_time_us"), "A100,A,50;H100,A (graph=on),5");
    EXPECT_THAT(join(textsOf(map.notes), " "), HasSubstr("differ in graph are kept apart"));
}

TEST_F(SweepViews, TheLibraryAndAutoAreKnownInEachOfSeveralRuns) {
    for (const char* name : {"a.csv", "b.csv"}) {
        write(name, "world_size,size,strategy,time_us\n4,1024,NCCL,100\n4,1024,AUTO,150\n");
    }
    EXPECT_THAT(view({.view = "tuning"}).finding, HasSubstr("than the library's default"));
    EXPECT_THAT(view({.view = "strategy-map"}).finding, HasSubstr("AUTO loses 50"));
}

} // namespace ringside
