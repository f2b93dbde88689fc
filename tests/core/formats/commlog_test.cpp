#include "tests/support/scratch.h"

namespace ringside {
namespace {

using CommLogReaders = ScratchTest;

std::string call(const std::string& op, double ms, const std::string& size = "2.0 MB") {
    return fmt::format("[2025-01-01 00:00:00,000] [INFO] [Rank 0] comm op: {} | time (ms): {:.2f} | msg size: {} | "
                       "algbw (Gbps): 1.00 | busbw (Gbps): 1.00\n",
                       op, ms, size);
}

const std::string setUpEnd = "[INFO] After initializing ZeRO optimizer\n";
const std::string microStep = "[Rank 0] time (ms) | fwd_microstep: 1.00 | bwd_microstep: 2.00 | bwd_inner_microstep: "
                              "1.50 | step_microstep: 0.25\n";
const std::string step =
    "[Rank 0] time (ms) | fwd: 2.00 | bwd: 4.00 | bwd_inner: 3.00 | bwd_allreduce: 1.00 | step: 0.50\n";
const std::string aicbHeader = "comm_type,comm_group,comm_group_size,msg_size,stage,_elapsed_time\n";

} // namespace

TEST_F(CommLogReaders, DeepSpeedCallsAreFoundAmongNoiseInEveryLayout) {
    const std::string log = std::string(300'000, '.') + "\n 20%|██ | 2/10\r\x1b[32m" +
                            call("all_to_all_single", 0.4, "1.5 KB") +
                            "node1: [Rank 3] rank=3 | comm op: \x1b[1mbroadcast\x1b[0m | [Caller Func: load] | time "
                            "(ms): 0.00 | msg size: 0B | algbw (Gbps): 0.00  | x" +
                            call("log_summary_barrier", 2.01);
    EXPECT_EQ(rowsOf(log, "rank op caller bytes time_us stage"),
              "0,all_to_all,,1536,400,;3,broadcast,load,0,0,;0,log_summary_barrier,,2097152,2010,");
}

TEST_F(CommLogReaders, DeepSpeedIterationsAreOptimizerSteps) {
    write("job.log", call("broadcast", 9) + setUpEnd + call("all_reduce", 1) + microStep + call("all_reduce", 2) +
                         microStep + step + call("all_reduce", 3));
    const auto log = open().datasets.at(0);
    EXPECT_EQ(cells(log->table, "stage iteration"), "init,;train,1;train,1;train,");
    EXPECT_EQ(cells(log->tableNamed(tables::steps), "iteration time_us"), "1,6500");
}

TEST_F(CommLogReaders, DeepSpeedSetUpWithoutAMarkerEndsAtTheFirstStep) {
    const std::string log = call("broadcast", 9) + microStep + call("all_reduce", 2) + microStep;
    EXPECT_EQ(rowsOf(log, "stage iteration"), "init,;train,2");
    EXPECT_THAT(problemsOf(log), AllOf(HasSubstr("micro-batches"), HasSubstr("end of set-up")));
}

TEST_F(CommLogReaders, DeepSpeedShardsBecomeWholeBuffersOnlyWithARankCount) {
    const std::string log = call("all_gather_into_tensor", 1, "1.0 KB") + call("reduce_scatter_tensor", 1, "1.0 KB");
    EXPECT_EQ(rowsOf(log, "ranks bytes"), ",1024;,1024");
    EXPECT_THAT(problemsOf(log), HasSubstr("shard"));
    EXPECT_EQ(rowsOf(log, "ranks bytes", {"ranks=4"}), "4,4096;4,1024");
    EXPECT_EQ(rowsOf("[INFO]   world_size ................... 8\n" + log, "ranks bytes"), "8,8192;8,1024");
}

TEST_F(CommLogReaders, DeepSpeedSizeThatIsCutOffIsNotReadAsBytes) {
    const std::string log = call("all_reduce", 1) + "comm op: all_reduce | time (ms): 1.00 | msg size: 16.0";
    EXPECT_EQ(rowsOf(log, "bytes"), "2097152");
    EXPECT_THAT(problemsOf(log), HasSubstr("input:2: warning"));
}

TEST_F(CommLogReaders, DeepSpeedRunningTotalsAreToldFromOrdinaryTimes) {
    std::string totals;
    std::string ordinary;
    for (int at = 1; at <= 30; ++at) {
        totals += call("all_reduce", 2.0 * at);
        ordinary += call("all_reduce", 2 + at % 7);
    }
    EXPECT_THAT(problemsOf(totals), HasSubstr("running totals"));
    EXPECT_EQ(problemsOf(ordinary), "");
}

TEST_F(CommLogReaders, DeepSpeedIterationsHoldAcrossBlocks) {
    std::string log = setUpEnd;
    for (int iteration = 1; iteration <= 20'000; ++iteration) {
        log += call("all_reduce", 20'001 - iteration) + step;
    }
    write("job.log", log);
    const Table table = open().datasets.at(0)->table;
    ASSERT_EQ(table.rowCount(), 20'000);
    for (Row row = 0; row < table.rowCount(); ++row) {
        ASSERT_EQ(table["iteration"].number(row) + table["time_us"].number(row) / 1000, 20'001);
    }
}

TEST_F(CommLogReaders, AicbEpochEndsSplitSetUpFromIterations) {
    write(
        "log.csv",
        aicbHeader +
            "CommType.broadcast,CommGroup.tp_group,2,8,x,5\nCommType.epoch_end,None,None,0,,900\n"
            "CommType.computation,None,None,((1 2) (2 "
            "3)),f,0.9\nall_gather_into_tensor,ep_group,None,64,init.y,0.125\nCommType.epoch_end,None,None,0,,41.5\n");
    const Source source = open();
    EXPECT_EQ(problemText(source), "");
    EXPECT_EQ(cells(source.datasets.at(0)->table, "op group ranks bytes time_us stage iteration file_stage"),
              "broadcast,tp_group,2,8,5000,init,,x;all_gather,ep_group,,64,125,train,1,init.y");
    EXPECT_EQ(cells(source.datasets.at(0)->tableNamed(tables::steps), "iteration time_us"), "1,41500");
}

TEST_F(CommLogReaders, AicbWorkloadIsNoMeasurement) {
    EXPECT_THAT(problemsOf(aicbHeader + "CommType.all_reduce,CommGroup.tp_group,2,8,x,None\n"),
                HasSubstr("workload plan"));
}

TEST_F(CommLogReaders, ATableWithCountsIsToldThatEachRowIsOneCall) {
    const std::string path = write("a.csv", "op,bytes,time_us,count\nall_reduce,1024,50,10\n");
    EXPECT_THAT(problemText(openSources(sourcesAt({path}), {parseKindOverride("comm-log")}).at(0)),
                HasSubstr("each row is taken as one call"));
}

} // namespace ringside
