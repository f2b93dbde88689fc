#include "tests/support/scratch.h"

namespace ringside {

using TrainingReader = ScratchTest;

TEST_F(TrainingReader, FailuresAreNeverSlowRuns) {
    EXPECT_EQ(
        rowsOf("status,dp,tp,pp,tok/s/"
               "gpu\ncompleted,2,2,1,100\noom,4,1,1,-1\ncompleted,1,4,1,-1\npending,1,1,4,\ntimeout,1,2,2,50\n",
               "status reason gpus tok_s_gpu throughput"),
        "ok,,4,100,400;failed,out of memory,4,,;failed,no result recorded,4,,;skipped,pending,4,,;failed,timeout,4,,");
}

TEST_F(TrainingReader, NanotronBatchIsInTokensWhateverTheRowSays) {
    EXPECT_EQ(
        rowsOf(
            "seq_len,mbs,batch_accum,gbs,tok/s/gpu,dp,pp,tp,Total "
            "Params,num_params,status\n100,2,4.0,16.0,50,2,4,1,1.61G,1.34,Success\n100,2,4.0,1600.0,,2,1,4,,1.34,OOM\n",
            "model tp pp global_batch_tokens step_ms"),
        "1.34B,1,4,1600,4000;1.34B,4,1,1600,");
}

TEST_F(TrainingReader, SpeedFollowsFromTheStepTime) {
    EXPECT_EQ(rowsOf("# GPUs,global batch,micro batch,sequence length,tensor parallelism,data parallelism,pipeline "
                     "parallelism,iteration time (ms)\n8,32,2,1000,2,4,1,500\n",
                     "gradacc tok_s_gpu step_ms"),
              "4,8000,500");
}

TEST_F(TrainingReader, MarkdownWithUnitsAndInfinity) {
    EXPECT_EQ(rowsOf("| DP | TP | PP | CP | Mem | Sec/it |\n|--|--|--|--|--|--|\n| 3 | 2 | 5 | 2 | 47GB | 1.5 |\n| 1 | "
                     "1 | 1 | 1 | | inf |\n",
                     "gpus memory_gib step_ms tok_s_gpu status"),
              "60,47,1500,,ok;1,,,,failed");
}

TEST_F(TrainingReader, ATableWithNoResultsSaysSo) {
    EXPECT_THAT(problemsOf("dp,tp,pp\n1,2,4\n"), HasSubstr("no result column"));
}

TEST_F(TrainingReader, ABatchInTokensAndACorrectedGpuCountReachTheSpeed) {
    const std::string table = "dp,tp,gbs,seq_len,step_ms\n2,2,4194304,4096,1024\n";
    EXPECT_EQ(rowsOf(table, "global_batch tok_s_gpu throughput"), "1024,1024000,4096000");
    EXPECT_EQ(rowsOf(table, "tok_s_gpu throughput", {"gpus=8"}), "512000,4096000");
}

TEST_F(TrainingReader, WhatFollowsFromAFactThatIsSetFollowsIt) {
    EXPECT_EQ(rowsOf("dp,tp,pp,gbs,seq_len,step_ms\n8,1,1,64,1024,1000\n", "gpus global_batch_tokens tok_s_gpu",
                     {"seq_len=4096", "tp=2"}),
              "16,262144,16384");
}

TEST_F(TrainingReader, AHeadingOfALetterAndADigitIsAName) {
    const std::string table = "\n\n| dp | tp | tok/s/gpu |\n|---|---|---|\n| 8 | 1 | 100 |\n\n";
    EXPECT_EQ(rowsOf("## Z1" + table + "## T4" + table, "heading"), "Z1;T4");
}

} // namespace ringside
