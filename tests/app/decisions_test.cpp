#include "core/catalog/statuses.h"
#include "tests/support/sweep_fixture.h"

#include <filesystem>

namespace ringside {
namespace {

class Decisions : public SweepTest {
protected:
    std::string before = write("before.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,100\n");
    std::string after = write("after.csv", std::string(sweepHeader) + "2,float32,4,1,1,A,NONE,112\n");
};

} // namespace

TEST_F(Decisions, CompareIsAGateOnlyWhenAsked) {
    const Outcome plain = runRingside({"compare", before, after});
    EXPECT_EQ(plain.status, 0);
    EXPECT_THAT(plain.out, AllOf(HasSubstr("baseline,candidate,change_pct,verdict"), HasSubstr("100,112,12,worse")));
    EXPECT_EQ(runRingside({"compare", before, after, "--fail-over", "10"}).status, 1);
    EXPECT_EQ(runRingside({"compare", before, after, "--fail-over", "15"}).status, 0);
    EXPECT_EQ(runRingside({"compare", after, before, "--fail-over", "0"}).status, 0);
    EXPECT_EQ(runRingside({"compare", before, before, "--fail-over", "0"}).status, 0);
    EXPECT_EQ(runRingside({"compare", before, after, "--fail-over", "much"}).status, 2);
}

TEST_F(Decisions, AGateWithNothingToCheckDoesNotPass) {
    write("after.csv", std::string(sweepHeader) + "4,float32,4,1,1,A,NONE,112\n");
    EXPECT_EQ(runRingside({"compare", before, after, "--fail-over", "10"}).status, 2);
    EXPECT_THAT(runRingside({"compare", before, examplePath("invented-aicb.csv")}).err,
                HasSubstr("no data of the same kind"));
}

TEST_F(Decisions, TensorRtsTableCompilesToItsShapeAndValues) {
    const std::string sweep =
        write("benchmark.tp4.sm90.csv", std::string(sweepHeader) +
                                            "4,bfloat16,65536,8,4096,TWOSHOT,RESIDUAL_RMS_NORM_QUANT_FP8,1\n4,bfloat16,"
                                            "65536,8,4096,NCCL,RESIDUAL_RMS_NORM_QUANT_FP8,2\n"
                                            "2,bfloat16,256,1,128,ONESHOT,NONE,1\n8,bfloat16,268435456,16384,8192,NCCL_"
                                            "SYMMETRIC,RESIDUAL_RMS_NORM_QUANT_NVFP4,1\n");
    ASSERT_EQ(runRingside({"tune", sweep, "--format", "trtllm", "-o", pathOf("table.inc")}).status, 0);
    write("check.cpp", R"(
        #include <cstdio>
        #include <vector>
        using AllReduceBestStrategyTableType = std::vector<std::vector<std::vector<std::vector<int>>>>;
        #include "table.inc"
        int main() {
            const auto& table = AllReduceBestStrategyTableSM90;
            int cells = 0;
            int sum = 0;
            for (const auto& ranks : table) for (const auto& fusion : ranks) for (const auto& hidden : fusion) for (int cell : hidden) {
                cells += ranks.size() == 4 && fusion.size() == 7 && hidden.size() == 15;
                sum += cell;
            }
            std::printf("%d %d %d %d %d", cells, sum, table[0][0][0][0], table[1][2][5][3], table[2][3][6][14]);
        })");
    const Outcome built = Program(RINGSIDE_CXX, {pathOf("check.cpp"), "-o", pathOf("check")}).finish();
    ASSERT_EQ(built.status, 0) << built.err;
    EXPECT_EQ(Program(QString::fromStdString(pathOf("check")), {}).finish().out, "1260 17 4 5 8");
}

TEST_F(Decisions, AutoFollowsATunedTableAndTheRunKeepsIt) {
    const std::string sweep =
        write("sweep.csv", std::string(sweepHeader) +
                               "2,bfloat16,2048,1,1024,RS_AG,NONE,1\n2,bfloat16,2048,1,1024,TWOSHOT,NONE,9\n"
                               "2,bfloat16,4096,2,1024,RS_AG,NONE,9\n2,bfloat16,4096,2,1024,TWOSHOT,NONE,1\n");
    ASSERT_EQ(runRingside({"tune", sweep, "--format", "json", "-o", pathOf("table.json")}).status, 0);
    const Outcome outcome =
        runRingside(sweepWith({"--backend", "host", "--tokens", "1,2", "--hidden", "1024", "--budget", "0.01",
                               "--strategies", "AUTO,ONESHOT", "--auto-table", pathOf("table.json")}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(cells(points(), "strategy chosen"), "AUTO,RS_AG;ONESHOT,;AUTO,TWOSHOT;ONESHOT,");
    EXPECT_THAT(outcome.err, HasSubstr("Following the table, AUTO's regret"));
    std::filesystem::remove(pathOf("table.json"));
    EXPECT_EQ(runRingside(sweepWith({"--resume"})).status, 0);
}

TEST_F(Decisions, ASweepLikeALogCoversIt) {
    const std::string log = write("job.log", "[Rank 0] comm op: all_reduce | time (ms): 8.00 | msg size: 20.0 KB |\n");
    ASSERT_EQ(
        runRingside(sweepWith({"--backend", "host", "--like", log, "--strategies", "MPI", "--budget", "0.01"})).status,
        0);
    EXPECT_EQ(cells(view({.view = "what-if", .where = {Filter::parse("strategy=MPI")}}, {"*.log:ranks=2"}).table,
                    "logged_us covered_pct"),
              "8000,100;8000,100");
}

TEST_F(Decisions, AReportHasASectionForEach) {
    const Outcome outcome = runRingside({"report", "--baseline", before, after, examplePath("invented-serving"),
                                         examplePath("invented-aicb.csv"), examplePath("invented.tp8.sm90.csv"),
                                         "--limit", "ttft_ms<500", "-o", pathOf("report.html")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(contentOf(pathOf("report.html")),
                AllOf(HasSubstr("Change in latency from the baseline"), HasSubstr("the strategy at each point"),
                      HasSubstr("is met by"), HasSubstr("as the sweep predicts")));
}

TEST_F(Decisions, ACandidateThatLostPointsFailsOnlyIfAllAreRequired) {
    write("before.csv", contentOf(after) + "2,float32,8,2,1,A,NONE,5\n");
    const Outcome lenient = runRingside({"compare", pathOf("before.csv"), after, "--fail-over", "10"});
    EXPECT_EQ(lenient.status, 0);
    EXPECT_THAT(lenient.err, HasSubstr("warning: 1 point of the baseline missing"));
    EXPECT_EQ(runRingside({"compare", pathOf("before.csv"), after, "--fail-over", "10", "--require-all"}).status, 1);
    EXPECT_EQ(runRingside({"compare", after, pathOf("before.csv"), "--fail-over", "10", "--require-all"}).status, 0);
    EXPECT_EQ(runRingside({"compare", after, after, "--require-all"}).status, 2);
}

TEST_F(Decisions, ADisturbedPointIsInconclusiveUntilItIsMeasuredAgain) {
    const std::string run = pathOf("run");
    ASSERT_EQ(runRingside({"sweep", "-o", run, "--backend", "host", "--tokens", "1", "--hidden", "64", "--strategies",
                           "MPI", "--budget", "0.01"})
                  .status,
              0);
    const std::string point =
        R"({"device":"CPU","collective":"all_reduce","ranks":2,"dtype":"bfloat16","fusion":"NONE","strategy":"MPI","tokens":1,"hidden":64,"bytes":128,"status":"ok",)";
    const std::string baseline = write("baseline.jsonl", point + R"("samples_us":[1]})"
                                                                 "\n");
    write("run/points.jsonl",
          point + fmt::format(R"("warning":"{}","samples_us":[7654321]}})", disturbedWarning) + "\n");
    const Outcome lenient = runRingside({"compare", baseline, run, "--fail-over", "10"});
    EXPECT_EQ(lenient.status, 0);
    EXPECT_THAT(lenient.err, HasSubstr("warning: 1 point inconclusive, and changed by more than 10 %"));
    EXPECT_EQ(runRingside({"compare", baseline, run, "--fail-over", "10", "--require-all"}).status, 1);

    ASSERT_EQ(runRingside({"sweep", "-o", run, "--resume", "--remeasure"}).status, 0);
    EXPECT_THAT(cells(open("run").datasets.at(0)->table, "strategy time_us"),
                AllOf(testing::StartsWith("MPI,"), Not(HasSubstr(";")), Not(HasSubstr("7654321"))));
}

TEST_F(Decisions, EachCollectiveIsSweptAtItsOwnTokenCounts) {
    const Names plan{"--backend", "host", "--strategies", "MPI", "--budget", "0.01", "--hidden", "64", "--tokens", "1"};
    const auto with = [&](const Names& more) {
        Names arguments = plan;
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runRingside(sweepWith(arguments));
    };
    EXPECT_THAT(with({"--tokens-of", "all_gather=8"}).err, HasSubstr("all_gather is not among the collectives"));
    EXPECT_THAT(with({"--tokens-of", "all_reduce=8 all_reduce=4"}).err, HasSubstr("all_reduce is listed twice"));
    ASSERT_EQ(with({"--collectives", "all_reduce,all_gather", "--tokens-of", "all_gather=8,16"}).status, 0);
    EXPECT_EQ(cells(open("run").datasets.at(0)->table, "collective tokens status"),
              "all_reduce,1,ok;all_gather,8,ok;all_gather,16,ok");
}

TEST_F(Decisions, ARunIsNotResumedWithOtherTokenCountsForACollective) {
    ASSERT_EQ(runRingside(sweepWith({"--backend", "host", "--strategies", "MPI", "--budget", "0.01", "--hidden", "64",
                                     "--tokens", "1"}))
                  .status,
              0);
    EXPECT_THAT(runRingside(sweepWith({"--resume", "--tokens-of", "all_reduce=8"})).err,
                HasSubstr("cannot be resumed with another plan"));
}

} // namespace ringside
