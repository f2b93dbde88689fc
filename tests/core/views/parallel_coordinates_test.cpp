#include "tests/support/scratch.h"

namespace ringside {

using ParallelCoordinates = ScratchTest;

TEST_F(ParallelCoordinates, RunsAreRankedWithinOneModelAndGpuCount) {
    write("t.csv", "model,dp,tp,pp,zero_stage,tok/s/"
                   "gpu\nA,4,1,1,0,10\nA,2,2,1,1,30\nA,1,4,1,0,-1\nA,1,2,2,0,30\nA,8,1,1,0,5\nB,4,1,1,0,1\n");
    EXPECT_EQ(cells(view({.view = "parallel"}).table, "place"), "3;1;;1;1;1");
    const ViewResult slice = analyseSlice(open().datasets, {.view = "parallel"}).result;
    EXPECT_EQ(slice.table.rowCount(), 4);
    EXPECT_THAT(slice.axes, ElementsAre("dp", "tp", "pp", "zero_stage"));
    EXPECT_THAT(slice.finding, HasSubstr("The best of 3 runs reaches 30 tokens/s/GPU with dp 2 · tp 2"));
}

TEST_F(ParallelCoordinates, StepTimesAreRankedLowestFirstWithinOneBatchSize) {
    write("t.csv", "dp,tp,gbs,Sec/it\n2,1,8,3\n1,2,8,2\n1,2,16,9\n");
    EXPECT_EQ(cells(view({.view = "parallel"}).table, "place"), "2;1;1");
}

TEST_F(ParallelCoordinates, BatchesAndNodesStayApartWhereTokensAndGpusAreUnknown) {
    write("t.csv", "nodes,tp,pp,gbs,tok/s/gpu\n1,1,1,8,10\n1,2,1,8,20\n1,1,1,2048,90\n64,1,1,8,5\n");
    EXPECT_EQ(cells(view({.view = "parallel"}).table, "place"), "2;1;1;1");
}

TEST_F(ParallelCoordinates, ModelsCompeteOnAnAxisOfTheirOwnIfAsked) {
    write("t.csv", "model,dp,tp,pp,tok/s/gpu\nA,4,1,1,10\nB,2,2,1,30\n");
    const ViewResult together = analyseSlice(open().datasets, {.view = "parallel", .by = {"model"}}).result;
    EXPECT_EQ(cells(together.table, "place"), "2;1");
    EXPECT_THAT(together.axes, ElementsAre("model", "dp", "tp", "pp"));
}

TEST_F(ParallelCoordinates, TextInTheRankingColumnHasNoPlace) {
    write("runs.csv", "dp,tp,pp,tok_s_gpu,ttft_ms\n8,1,1,100,slow\n4,2,1,200,7\n2,4,1,200,5\n");
    EXPECT_EQ(cells(view({.view = "parallel", .y = "ttft_ms"}).table, "tp place"), "1,;2,2;4,1");
}

} // namespace ringside
