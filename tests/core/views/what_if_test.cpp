#include "cli/wording.h"
#include "core/sweep/plan/plan_file.h"
#include "core/tuning/plan_like_log.h"
#include "core/views/analysis_chart.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

class WhatIf : public ScratchTest {
protected:
    void SetUp() override {
        // A is 10 µs + 10 µs a KiB up to 5 KiB. B is 40 µs throughout, and is measured from 2 KiB.
        write("sweep.csv", std::string(sweepHeader) +
                               "2,float32,1024,1,256,A,NONE,20\n2,float32,5120,5,256,A,NONE,60\n"
                               "2,float32,2048,2,256,B,NONE,40\n2,float32,5120,5,256,B,NONE,40\n"
                               "2,float32,1024,1,256,A,RESIDUAL_RMS_NORM,1\n4,float32,1024,1,256,A,NONE,1\n");
        std::string log;
        for (const char* call :
             {"all_reduce | time (ms): 0.10 | msg size: 1.0 KB", "all_reduce | time (ms): 0.10 | msg size: 1.0 KB",
              "all_reduce | time (ms): 0.30 | msg size: 4.0 KB", "all_reduce | time (ms): 0.25 | msg size: 6.0 KB",
              "broadcast | time (ms): 0.25 | msg size: 1.0 KB"}) {
            log += fmt::format("[Rank 0] comm op: {} |\n", call);
        }
        write("job.log", log);
    }

    ViewResult predict(const Names& facts, const std::vector<Filter>& where = {}) const {
        return view({.view = "what-if", .where = where}, facts);
    }
};

} // namespace

TEST_F(WhatIf, InterpolatesWithinTheSweepAndNeverBeyond) {
    const ViewResult result = predict({"*.log:ranks=2"});
    EXPECT_EQ(cells(result.table, "strategy logged_us predicted_us covered_pct"),
              "A,500,90,50;B,300,40,30;best per size,500,80,50");
    EXPECT_EQ(cells(result.part(Part::Sizes), "op bytes best"),
              "all_reduce,4096,B;all_reduce,6144,;broadcast,1024,;all_reduce,1024,A");
    EXPECT_THAT(textsOf(result.notes), testing::Contains(HasSubstr("include waiting")));
}

TEST_F(WhatIf, NeedsTheSameRankCount) {
    EXPECT_EQ(cells(predict({"*.log:ranks=8"}).table, "predicted_us covered_pct"), ",0;,0;,0");
    EXPECT_THAT(textsOf(predict({}).notes), testing::Contains(HasSubstr("--set 'GLOB:ranks=N'")));
}

TEST_F(WhatIf, NeverMixesDevices) {
    write("benchmark.tp2.sm100.csv", std::string(sweepHeader) + "2,float32,1024,1,256,A,NONE,1\n");
    EXPECT_EQ(cells(predict({"*.log:ranks=2"}).table, "predicted_us"), "90;40;80");
    EXPECT_EQ(analyseSlice(open({}, {"*.log:ranks=2"}).datasets, {.view = "what-if"}).origin, "job.log and sweep.csv");
}

TEST_F(WhatIf, AFilterAppliesToTheSourcesThatHaveItsColumn) {
    EXPECT_EQ(cells(predict({"*.log:ranks=2"}, {Filter::parse("strategy=B"), Filter::parse("op=all_reduce")}).table,
                    "strategy covered_pct"),
              "B,40;best per size,40");
    EXPECT_THAT(errorOf([&] { predict({}, {Filter::parse("nope=1")}); }), HasSubstr("there is no column"));
}

TEST_F(WhatIf, APlanLikeTheLogHasItsSizesOrBracketsThem) {
    write("job.log", "[Rank 0] comm op: all_gather | time (ms): 9.00 | msg size: 16.0 KB |\n"
                     "[Rank 0] comm op: all_reduce | time (ms): 8.00 | msg size: 20.0 KB |\n"
                     "[Rank 0] comm op: all_reduce | time (ms): 0.01 | msg size: 4.0 B |\n"
                     "[Rank 0] comm op: broadcast | time (ms): 50.00 | msg size: 1.0 KB |\n");
    Messages notes;
    const Plan plan = planLikeLog(open("job.log", {"ranks=2"}).datasets, {}, notes);
    EXPECT_THAT(plan.collectives, ElementsAre("all_gather", "all_reduce"));
    EXPECT_THAT(plan.ranks, ElementsAre(2));
    EXPECT_THAT(plan.hidden, ElementsAre(4096));
    // A token is 8 KiB, and DeepSpeed logs a rank's shard of an all-gather.
    EXPECT_THAT(plan.tokens, ElementsAre(2, 3, 4));
    EXPECT_THAT(planLikeLog(open("job.log", {"ranks=2"}).datasets, {}, notes, {"float32"}).tokens, ElementsAre(1, 2));
    EXPECT_THAT(textsOf(notes).back(), HasSubstr("25\u00a0% of the log's time"));
}

TEST_F(WhatIf, APlanHasOnlyThePairsOfCollectiveAndSizeThatADebugLogHas) {
    write("debug.log", formatSample("nccl-debug/sample.log"));
    Messages notes;
    const Plan plan = planLikeLog(open("debug.log").datasets, {}, notes);
    Names pairs;
    for (const Shape& shape : plan.shapes()) {
        pairs.push_back(shape.collective + " " + std::to_string(shape.bytes()));
    }
    EXPECT_THAT(pairs, testing::UnorderedElementsAre("all_reduce 8192", "all_gather 1048576"));
    EXPECT_THAT(textsOf(notes).back(), HasSubstr("if a call takes"));

    savePlan(plan, pathOf("plan.json"));
    EXPECT_EQ(formatTokensByCollective(loadPlan(pathOf("plan.json")).tokensByCollective),
              "all_gather=128 all_reduce=1");
}

TEST_F(WhatIf, CallsOutsideEveryIterationArePointedOut) {
    write("job.log",
          "comm_type,msg_size,_elapsed_time\nepoch_end,0,9\nall_reduce,8,1\nepoch_end,0,9\nall_reduce,8,3\n");
    EXPECT_THAT(textsOf(predict({}).notes),
                testing::Contains(AllOf(testing::StartsWith("75"), HasSubstr("1 call outside every iteration"))));
    EXPECT_THAT(textsOf(predict({}, {Filter::parse("iteration>0")}).notes),
                Not(testing::Contains(HasSubstr("outside"))));
}

TEST_F(WhatIf, ASweepThatCoversLittleDrawsNoGain) {
    write("job.log",
          contentOf(pathOf("job.log")) + "[Rank 0] comm op: broadcast | time (ms): 99.00 | msg size: 1.0 KB |\n");
    const Chart chart =
        chartOf(analyseSlice(open({}, {"*.log:ranks=2"}).datasets, {.view = "what-if"}), {}, consoleSentence);
    EXPECT_THAT(chart.finding, HasSubstr("only 0.5\u00a0% of the logged time, which is too little"));
    // The axis spans the whole log, beside which the gain is as small as it is.
    EXPECT_GT(chart.panels.at(0).x.range.high, 100'000);
    EXPECT_EQ(chart.legend.back().text, "not covered");
}

} // namespace ringside
