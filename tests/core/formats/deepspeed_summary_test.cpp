
#include "tests/support/scratch.h"

namespace ringside {
namespace {

using DeepSpeedSummary = ScratchTest;
using RealDeepSpeed = ScratchTest;

std::string tableOf(const std::string& lines) {
    return "Comm. Op   Message Size   Count   Total Latency(ms)   Avg Latency(ms)   tput_avg   busbw_avg\n" + lines;
}

std::string realLog(const std::string& version) {
    return contentOf(sourcePath(version == "0.18.2" ? "resources/examples/cpu-deepspeed.log"
                                                    : "tests/fixtures/producers/deepspeed-" + version + ".log"));
}

} // namespace

TEST_F(DeepSpeedSummary, StragglersJoinTheirLinesAndANegativeTotalIsUnknown) {
    const std::string sample = formatSample("deepspeed-summary/sample.txt");
    EXPECT_EQ(rowsOf(sample, "op caller bytes count time_us total_us transfer_us wait_us"),
              "all_reduce,reduce_bucket,0,20,120,3100,,;all_reduce,reduce_bucket,16777216,10,2000,,1500,500");
    EXPECT_THAT(problemsOf(sample), HasSubstr("1 line with a negative total"));
    EXPECT_EQ(rowsOf(sample.substr(sample.find("Breakdown")), "time_us total_us wait_us"), "2000,20000,500");
}

TEST_F(DeepSpeedSummary, ALaterTableReplacesAnEarlierUnlessTheLoggerWasReset) {
    const std::string first = tableOf("broadcast\n 4.0 B 2 8.00 4.00 0 0\nall_reduce\n 1.0 KB 5 5.00 1.00 0 0\n");
    EXPECT_EQ(rowsOf(first + tableOf("broadcast\n 4.0 B 3 9.00 3.00 0 0\nall_reduce\n 1.0 KB 9 1"), "op count"),
              "broadcast,3;all_reduce,5");
    EXPECT_EQ(rowsOf(first + tableOf("all_reduce\n 1.0 KB 5 10.00 2.00 0 0\n"), "count time_us"),
              "2,4000;5,1000;5,2000");
}

TEST_F(DeepSpeedSummary, AFallingTotalIsAResetAndAStrayWordNoOp) {
    EXPECT_EQ(
        rowsOf(tableOf("all_reduce\n 1.0 KB 5 900 180 0 0\n") + tableOf("all_reduce\ndone\n 1.0 KB 8 200 25 0 0\n"),
               "op count"),
        "all_reduce,5;all_reduce,8");
}

TEST_F(DeepSpeedSummary, IsReadBehindAnyLaunchersPrefix) {
    for (const char* prefix : {"node-1: ", "10.0.0.1: ", "(Worker pid=7) ", "trainer-1  | ", "2025-01-01 10:00:00 "}) {
        EXPECT_EQ(rowsOf(prefix + tableOf(fmt::format("{0}all_reduce\n{0}  1.0 KB 5 5.00 1.00 0 0\n", prefix)),
                         "bytes count"),
                  "1024,5")
            << prefix;
    }
}

TEST_F(DeepSpeedSummary, HasMeansAndNoQuartiles) {
    write("log", tableOf("[rank0]: all_reduce\n[rank0]: 1.0 MB 1 1.00 1.00 0 0\n 1.0 MB 3 15.00 5.00 0 0\n"));
    const ViewResult boxes = view({.view = "boxplot"});
    EXPECT_EQ(cells(boxes.table, "count mean_us median_us q1_us max_us"), "4,4000,,,");
    EXPECT_THAT(boxes.finding, HasSubstr("The slowest mean is 4 ms"));
}

TEST_F(DeepSpeedSummary, OnlyTheVersionsWithRunningTotalsAreWarnedOf) {
    const std::string table = tableOf("all_reduce\n 1.0 KB 5 5.00 1.00 0 0\n");
    for (const auto& [version, affected] :
         {std::pair{"0.18.2", false}, {"0.18.3+abc", true}, {"0.19.8", true}, {"0.19.9", false}}) {
        const std::string problems =
            problemsOf(fmt::format("DeepSpeed info: version={}, git-hash=x\n{}", version, table));
        EXPECT_EQ(contains(problems, "cannot be repaired"), affected) << version;
    }
}

TEST_F(RealDeepSpeed, RunningTotalsAreToldFromTimes) {
    for (const char* version : {"0.18.2", "0.18.3", "0.20.3"}) {
        const bool totals = version == std::string_view("0.18.3");
        EXPECT_EQ(contains(problemsOf(realLog(version)), "--set running_totals=subtract"), totals) << version;
        EXPECT_EQ(open("input").datasets.at(0)->tableNamed(tables::steps).rowCount(), 12);
        EXPECT_EQ(contains(problemText(open("input", {"format=deepspeed-summary"})), "cannot be repaired"), totals);
    }
}

TEST_F(RealDeepSpeed, DifferencesAgreeWithTheTrainingScriptsOwnClock) {
    const ViewSpec delayed{.view = "rows", .where = {Filter::parse("bytes=12KiB")}};
    // The script's clock also covers the logging, which takes under a millisecond.
    for (const auto& [version, clockUs] : {std::pair{"0.18.3", std::vector<double>{30881, 22770, 26184, 23436, 19341}},
                                           {"0.18.2", {24530, 22900, 24400, 22790, 24350}}}) {
        write("log", realLog(version));
        const Table calls = view(delayed, {"running_totals=subtract"}).table;
        EXPECT_THAT(calls["time_us"].knownNumbers(calls.allRows()),
                    testing::Pointwise(testing::DoubleNear(1000), clockUs));
    }
}

TEST_F(RealDeepSpeed, ThePrintedSummaryAndItsJsonShowThePlantedDelay) {
    const ViewSpec delayed{.view = "rows", .where = {Filter::parse("bytes=12KiB")}};
    write("log", realLog("0.18.2"));
    EXPECT_EQ(cells(view(delayed, {"format=deepspeed-summary"}).table, "ranks count time_us wait_us"),
              "2,5,23170,20270");
    write("log", contentOf(sourcePath("tests/fixtures/producers/deepspeed-0.18.2-summary.json")));
    const Table saved = view(delayed).table;
    EXPECT_EQ(cells(saved, "ranks count"), "2,5");
    EXPECT_NEAR(saved["wait_us"].number(0), 20270, 5);
}

} // namespace ringside
