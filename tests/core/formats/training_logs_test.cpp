#include "tests/support/scratch.h"

namespace ringside {
namespace {

using TrainingLogs = ScratchTest;

} // namespace

TEST_F(TrainingLogs, MegatronsRunIsItsStepsAfterWarmUp) {
    write("job.log", formatSample("megatron/sample.log"));
    EXPECT_EQ(cells(view({.view = "rows"}).table,
                    "model gpus dp tp pp mbs gradacc global_batch_tokens step_ms tok_s_gpu tflops_gpu"),
              "hidden 4096, 32 layers,16,4,2,2,2,8,128000,1000,8000,400");
    const ViewResult steps = view({.view = "iterations"});
    EXPECT_EQ(cells(steps.table, "iteration time_us warmup"), "10,1600000,true;20,1000000,false;30,1000000,false");
    EXPECT_THAT(steps.finding, HasSubstr("over 2 logged steps"));
}

TEST_F(TrainingLogs, TorchtitanCountsEachStepOnceAndNoValidation) {
    write("job.log", formatSample("torchtitan/sample.log"));
    EXPECT_EQ(cells(view({.view = "rows"}).table, "model gpus dp tp pp tok_s_gpu step_ms mfu memory_gib"),
              "llama3 8B,8,4,2,1,8000,500,40,60.5");
    EXPECT_EQ(cells(view({.view = "iterations"}).table, "iteration time_us"), "1,4000000;10,500000;20,500000");
}

TEST_F(TrainingLogs, StepsThatHaveNoTimeAreShownByTheirRate) {
    const std::string log = formatSample("torchtitan/sample.log");
    write("job.log", log.substr(log.find("[rank0]:[titan] 2026-03-01 09:00:11")));
    const ViewResult steps = view({.view = "iterations"});
    EXPECT_EQ(cells(steps.table, steps.y), "1000;8000;8000");
    EXPECT_EQ(steps.finding, "The median is 8,000 tokens/s/GPU, over 2 logged steps.");
}

TEST_F(TrainingLogs, TheFilesOfSeveralRanksAreOneRun) {
    write("0/stdout.log", formatSample("torchtitan/sample.log"));
    write("1/stdout.log", formatSample("torchtitan/sample.log"));
    EXPECT_EQ(view({.view = "rows"}).table.rowCount(), 1);
}

TEST_F(TrainingLogs, WhatALogLacksIsUnknownUntilItIsSupplied) {
    const std::string log = formatSample("nemo/sample.log");
    EXPECT_EQ(rowsOf(log, "gpus step_ms tok_s_gpu global_batch"), ",2600,,32");
    EXPECT_EQ(rowsOf(log, "gpus tok_s_gpu", {"dp=2", "tp=2", "pp=1", "seq_len=1300"}), "4,4000");
    EXPECT_THAT(problemsOf(log), HasSubstr("does not give the GPU count"));
}

TEST_F(TrainingLogs, AProgressBarGivesEachStepWhoseNumberIsWhole) {
    write("job.log", "start\nEpoch 0: [global_step=1234.0, train_step_timing in s=1.5]\rEpoch 0: [global_step=1234.0, "
                     "train_step_timing in s=1.5]\r"
                     "Epoch 0: [global_step=1235.0, train_step_timing in s=1.7]\rEpoch 0: [global_step=2e+3, "
                     "train_step_timing in s=9]\n");
    EXPECT_EQ(cells(view({.view = "iterations"}).table, "iteration time_us"), "1234,1500000;1235,1700000");
}

TEST_F(TrainingLogs, AStartThatRunsOutOfMemoryIsAFailedRunOfItsOwn) {
    EXPECT_EQ(rowsOf("using world size: 16, data-parallel size: 16, tensor-model-parallel size: 1, "
                     "pipeline-model-parallel size: 1\n"
                     "torch.OutOfMemoryError: CUDA out of memory.\n" +
                         formatSample("megatron/sample.log"),
                     "run dp step_ms status reason"),
              "1,16,,failed,out of memory;2,4,1000,ok,");
}

TEST_F(TrainingLogs, ALineThatIsCutWithinItsTimeIsReported) {
    const std::string log = formatSample("megatron/sample.log") +
                            " iteration 40/ 50 | consumed samples: 9 | elapsed time per iteration (ms): 10";
    EXPECT_EQ(rowsOf(log, "step_ms"), "1000");
    EXPECT_THAT(problemsOf(log), HasSubstr("no whole step"));
}

TEST_F(TrainingLogs, WordsOfTheTopologyMakeNoneOfALog) {
    write("job.log", "Setting CPU Affinity for rank 0\n" + formatSample("torchtitan/sample.log"));
    EXPECT_EQ(open().datasets.at(0)->kind, Kind::Training);
    EXPECT_EQ(problemText(open()), "");
    EXPECT_EQ(rowsOf("job,CPU Affinity\na,4\nb,8\n", "job"), "a;b");
}

TEST_F(TrainingLogs, RunsOfOtherDegreesThatEndAlikeAreTwo) {
    for (const char* degrees : {"2, 4", "4, 2"}) {
        write(fmt::format("{}.log", degrees),
              fmt::format("[titan] 2025-01-01 10:00:01,000 - root - INFO - Building "
                          "2-D device mesh with ['pp', 'dp_shard'], [{}]\n"
                          "[titan] 2025-01-01 10:00:11,000 - root - INFO - step: 10  "
                          "loss: 7.1  memory: 10.00GiB(10.00%)  tps: 1000  tflops: 10.00  mfu: 10.00%\n",
                          degrees));
    }
    EXPECT_EQ(cells(view({.view = "rows"}).table, "pp dp"), "2,4;4,2");
}

} // namespace ringside
