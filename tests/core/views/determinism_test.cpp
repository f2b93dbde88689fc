#include "tests/support/scratch.h"

namespace ringside {
namespace {

class DeterminismView : public ScratchTest {
protected:
    void add(int ranks, int tokens, const char* strategy, double timeUs, bool batchInvariant) {
        m_points += fmt::format(
            R"({{"device":"GPU","collective":"all_reduce","ranks":{},"tokens":{},"hidden":8,"strategy":"{}","status":"ok",)"
            R"("repeatable":true,"rank_consistent":true,"batch_invariant":{},"max_abs_diff":{},"samples_us":[{}]}})"
            "\n",
            ranks, tokens, strategy, batchInvariant, batchInvariant ? 0 : 0.5, timeUs);
        write("points.jsonl", m_points);
    }

    ViewResult result() const { return view({.view = "determinism"}); }

private:
    std::string m_points;
};

} // namespace

TEST_F(DeterminismView, GivesThePropertiesAndBothOverheads) {
    for (const auto& [tokens, oursUs] : {std::pair{1, 5}, {2, 10}, {4, 30}}) {
        add(4, tokens, "NCCL", 10, tokens == 1);
        add(4, tokens, "RS_AG", 20, false);
        add(4, tokens, "ONESHOT_PULL", oursUs, true);
    }
    EXPECT_EQ(cells(result().table.take(Rows{0, 1, 2, 7}),
                    "tokens strategy overhead_pct speedup_vs_rs_ag_pct repeatable batch_invariant max_abs_diff"),
              "1,NCCL,0,50,true,true,0;1,ONESHOT_PULL,-50,75,true,true,0;1,RS_AG,100,0,true,false,0.5;"
              "4,ONESHOT_PULL,200,-50,true,true,0");
    EXPECT_EQ(result().finding,
              "No difference was seen for ONESHOT_PULL. NCCL is not batch-invariant. RS_AG is not batch-invariant.");
    EXPECT_THAT(
        textsOf(result().notes),
        ElementsAre(
            "ONESHOT_PULL: overhead mean 50\u00a0%, median 0\u00a0%, min −50\u00a0%, max 200\u00a0%; time saved "
            "against RS_AG mean 25\u00a0%, median 50\u00a0%, min −50\u00a0%, max 75\u00a0%.",
            HasSubstr("RS_AG: overhead mean 100")));
}

TEST_F(DeterminismView, TwoRanksAreWarnedOfAndNotOpenedFirst) {
    add(2, 1, "NCCL", 10, true);
    add(2, 2, "NCCL", 10, true);
    add(4, 1, "NCCL", 10, false);
    EXPECT_THAT(textsOf(result().notes), testing::Contains(HasSubstr("on 2 ranks the order of addition cannot show")));
    EXPECT_EQ(cells(analyseSlice(open().datasets, {.view = "determinism"}).result.table, "ranks"), "4");
}

TEST_F(DeterminismView, WhatWasNotTestedOrHasNoBaselineIsUnknown) {
    write("sweep.csv", std::string(sweepHeader) + "2,bfloat16,16,1,8,ONESHOT,NONE,4\n");
    EXPECT_EQ(cells(result().table, "overhead_pct speedup_vs_rs_ag_pct repeatable max_abs_diff"), ",,,");
    EXPECT_THAT(result().finding, HasSubstr("not tested"));
}

TEST_F(DeterminismView, TheBaselineHasTheSameSettings) {
    write("sweep.csv", "world_size,size,strategy,threads,time_us\n4,1024,NCCL,1,100\n4,1024,ONESHOT,1,110\n4,1024,NCCL,"
                       "8,10\n4,1024,ONESHOT,8,12\n");
    EXPECT_EQ(cells(result().table, "threads overhead_pct"), "1,0;8,0;1,10;8,20");
}

} // namespace ringside
