#include "tests/support/scratch.h"

#include <filesystem>

namespace ringside {
namespace {

using Traces = ScratchTest;
using OtherCommLogs = ScratchTest;

} // namespace

TEST_F(Traces, EachKernelCountsOnceInTheStepThatLaunchedIt) {
    const std::string trace = formatSample("profiler-trace/sample.json");
    EXPECT_EQ(rowsOf(trace, "rank op group ranks bytes time_us iteration"),
              "2,all_gather,group 3,4,80,5.25,1;2,all_to_all,,,96,30,2;2,reduce_scatter,,,,8,2;2,all_reduce,,,,4,2");
    EXPECT_EQ(cells(view({.view = "iterations"}).table, "time_us comm_us"), "100,5.25;250,42");
    EXPECT_THAT(problemsOf(trace), HasSubstr("the size of 2 calls is unknown"));
}

TEST_F(Traces, ACallThatWasLaunchedBeforeTheRecordingIsInNoStep) {
    std::string trace = formatSample("profiler-trace/sample.json");
    trace.insert(trace.find("[\n") + 1, R"({"ph":"X","cat":"kernel","name":"ncclDevKernel_Broadcast_RING_LL",)"
                                        R"("pid":0,"tid":7,"ts":105,"dur":60,"args":{"correlation":0}},)");
    EXPECT_EQ(rowsOf(trace, "time_us iteration"), "60,;5.25,1;30,2;8,2;4,2");
    EXPECT_EQ(cells(view({.view = "iterations"}).table, "time_us comm_us"), "100,5.25;250,42");
}

TEST_F(Traces, MayBeOneLineABareListLargeOrCutShort) {
    std::string trace = formatSample("profiler-trace/sample.json");
    const std::size_t list = trace.find("[\n");
    EXPECT_EQ(rowsOf(trace.substr(list, trace.rfind(']') + 1 - list), "rank time_us"), ",5.25;,30;,8;,4");
    const std::string cut = trace.substr(0, trace.find("SendRecv"));
    EXPECT_EQ(rowsOf(cut, "time_us"), "5.25");
    EXPECT_THAT(problemsOf(cut), AllOf(HasSubstr("input:12: warning"), HasSubstr("read up to its last whole record")));

    std::string filler;
    for (int event = 0; event < 60'000; ++event) {
        filler += R"({"ph":"X","cat":"cpu_op","name":"a\"]}\\","ts":1,"dur":1},)";
    }
    trace.insert(list + 1, filler);
    std::erase(trace, '\n');
    EXPECT_EQ(rowsOf(trace, "rank time_us"), "2,5.25;2,30;2,8;2,4");
}

TEST_F(Traces, OneWithNoCollectiveSaysSo) {
    EXPECT_THAT(problemsOf(R"({"traceEvents":[{"ph":"X","name":"gemm"}]})"), HasSubstr("no NCCL kernel"));
}

TEST_F(Traces, TheRanksOfARealJobShareTheirBoxes) {
    std::filesystem::copy(sourcePath("resources/examples/cpu-traces"), pathOf("job"));
    // In each of two steps the script gathered 300 halves and 512 floats a rank, reduced 1024 floats, 2048 bfloats and
    // 65536 floats, and broadcast 256 longs.
    const ViewResult pooled = view({.view = "boxplot"});
    EXPECT_EQ(cells(pooled.table, "op bytes count"),
              "all_gather,1200,4;all_gather,4096,4;all_reduce,4096,8;all_reduce,262144,4;broadcast,2048,4");
    EXPECT_EQ(pooled.table["source"].text(0), pathOf("job"));
    EXPECT_EQ(view({.view = "boxplot", .by = {"rank"}}).table.rowCount(), 10);

    write("job/another rank 0.json", contentOf(pathOf("job/rank0.json")));
    EXPECT_EQ(view({.view = "boxplot"}).table.rowCount(), 15);
}

TEST_F(OtherCommLogs, InspectorWidensShardsKeepsClocksApartAndCountsGaps) {
    const std::string log = formatSample("nccl-inspector/sample.log");
    EXPECT_EQ(rowsOf(log, "rank group_rank op group bytes time_us"),
              "5,1,all_gather,2 ranks,2000,50;5,1,all_gather,2 ranks, collective_cpu,2000,70;5,5,all_reduce,dp,4096,0;"
              "5,5,send_recv,dp,64,9");
    EXPECT_THAT(problemsOf(log), HasSubstr("skip 2 calls"));
    EXPECT_EQ(view({.view = "iterations"}).table.rowCount(), 0);
}

TEST_F(OtherCommLogs, InspectorKeepsCommunicatorsOfOneSizeApartAndTheirSizes) {
    const std::string log = formatSample("nccl-inspector/sample.log");
    std::string other = log.substr(0, log.find('\n') + 1);
    const std::string first = other;
    other.replace(other.find("0xa"), 3, "0xc");
    EXPECT_EQ(rowsOf("a torn first line}}\n" + first + other + first, "group ranks", {"ranks=16"}),
              "2 ranks,2;2 ranks #2,2;2 ranks,2");
}

TEST_F(Traces, RanksOfDifferentWorldsAreDifferentJobs) {
    std::string trace = formatSample("profiler-trace/sample.json");
    write("a.json", trace);
    write("b.json", trace.replace(trace.find("\"rank\": 2"), std::string::npos, R"("rank": 3, "world_size": 64}})"));
    EXPECT_EQ(view({.view = "boxplot"}).table.rowCount(), 8);
}

TEST_F(OtherCommLogs, ATornJsonLineCostsOnlyItself) {
    const std::string log = formatSample("nccl-inspector/sample.log");
    const std::string torn = log.substr(0, 70) + "\nsrun: job step aborted\n" + log;
    EXPECT_EQ(rowsOf(torn, "time_us"), "50;70;0;9");
    EXPECT_THAT(problemsOf(torn), HasSubstr("input:1: warning: line left out: the record is cut short"));
}

TEST_F(OtherCommLogs, AicbsConsoleKeepsGroupsAndEpochs) {
    const std::string log = formatSample("aicb-console/sample.log");
    EXPECT_EQ(rowsOf(log, "op group bytes time_us stage iteration"),
              "broadcast,tp_group,8,90000,init,;all_gather,dp_group,8388608,250,train,1");
    EXPECT_EQ(problemsOf(log), "");
    EXPECT_EQ(cells(view({.view = "iterations"}).table, "time_us comm_us"), "10500,250");
    EXPECT_EQ(rowsOf(log.substr(log.find("\n\n")), "stage iteration"), "train,1");
}

TEST_F(OtherCommLogs, ALogOfSeveralProgramsOffersTheOthers) {
    const std::string log = formatSample("osu/sample.txt") + formatSample("deepspeed/sample.log");
    EXPECT_THAT(problemsOf(log), HasSubstr("see it with --set format=osu"));
    EXPECT_EQ(rowsOf(log, "strategy bytes", {"format=osu"}), "MPI,4000");
}

} // namespace ringside
