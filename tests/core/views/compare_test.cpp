#include "core/table/statistics/noise.h"
#include "core/views/common/verdict.h"
#include "tests/support/scratch.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace ringside {
namespace {

class Compare : public ScratchTest {
protected:
    ViewResult compare(ViewSpec spec = {}) const {
        spec.view = "compare";
        return tabulate(datasetsOf(openSources({{.path = pathOf("old"), .isBaseline = true}, {.path = pathOf("new")}})),
                        spec);
    }

    /// Rows of tokens, strategy and time.
    void sweep(const std::string& name, const std::vector<std::tuple<int, const char*, double>>& rows) const {
        std::string text = sweepHeader;
        for (const auto& [tokens, strategy, timeUs] : rows) {
            text += fmt::format("2,float32,{},{},1,{},NONE,{}\n", 4 * tokens, tokens, strategy, timeUs);
        }
        write(name, text);
    }

    void log(const std::string& name, const std::vector<std::tuple<const char*, int, double>>& parts) const {
        std::string text;
        for (const auto& [op, calls, timeMs] : parts) {
            for (int call = 0; call < calls; ++call) {
                text += fmt::format("[Rank 0] comm op: {} | time (ms): {:.2f} | msg size: 1.0 KB |\n", op, timeMs);
            }
        }
        write(name, text);
    }

    void serve(const std::string& folder, int concurrency, double total) const {
        write(fmt::format("{}/c{}/profile_export_aiperf.json", folder, concurrency),
              fmt::format(
                  R"({{"output_token_throughput": {{"avg": {}}}, "inter_token_latency": {{"unit": "ms", "avg": 40}},
                              "input_config": {{"loadgen": {{"concurrency": {}}}}}}})",
                  total, concurrency));
    }
};

Reading readingOf(const std::vector<double>& samples) {
    return {Distribution(samples).median(), samples};
}

} // namespace

TEST_F(Compare, PairsPointsAndTakesFivePercentWhereTheNoiseIsUnknown) {
    sweep("old/a.csv", {{1, "A", 100}, {2, "A", 100}, {4, "A", 100}, {8, "A", 100}, {1, "B", 7}});
    sweep("new/b.csv", {{1, "A", 105}, {2, "A", 106}, {4, "A", 80}, {16, "A", 9}, {1, "B", 7}});
    const ViewResult result = compare();
    EXPECT_EQ(cells(result.table, "strategy tokens baseline candidate change_pct verdict"),
              "A,1,100,105,5,same;A,2,100,106,6,worse;A,4,100,80,-20,better;A,8,100,,,missing;A,16,,9,,missing;B,1,7,7,"
              "0,same");
    EXPECT_THAT(join(textsOf(result.notes), " "),
                AllOf(HasSubstr("taken as 5\u00a0%"), HasSubstr("1 point missing from the baseline"),
                      HasSubstr("1 point missing from the candidate")));
    EXPECT_THAT(result.finding, AllOf(HasSubstr("1 worse, 1 better, 2 the same"), HasSubstr("−20\u00a0%")));
}

TEST_F(Compare, ACopyOfTheBaselineIsNoRepeatOfIt) {
    sweep("old/a.csv", {{1, "A", 100}});
    sweep("new/a.csv", {{1, "A", 100}});
    EXPECT_EQ(cells(compare().table, "verdict"), "same");
}

TEST_F(Compare, IgnoresTheDeviceButSaysThatItDiffers) {
    sweep("old/benchmark.tp2.sm90.csv", {{1, "A", 100}});
    sweep("new/benchmark.tp2.sm100.csv", {{1, "A", 50}});
    EXPECT_EQ(cells(compare().table, "change_pct"), "-50");
    EXPECT_THAT(textsOf(compare().notes), testing::Contains(HasSubstr("device (sm90 → sm100)")));
}

TEST_F(Compare, FilesOfOnePointPairByNameAndAreNeverPooled) {
    sweep("old/ring.csv", {{1, "A", 100}});
    sweep("old/tree.csv", {{1, "A", 10}});
    sweep("new/ring.csv", {{1, "A", 100}});
    sweep("new/tree.csv", {{1, "A", 20}});
    EXPECT_EQ(cells(compare().table, "file change_pct"), "ring.csv,0;tree.csv,100");
}

TEST_F(Compare, OtherSettingsPairOnlyWhenAsked) {
    sweep("old/a.csv", {{1, "A", 100}});
    sweep("new/a.csv", {{1, "B", 50}});
    EXPECT_EQ(cells(compare().table, "verdict"), "missing;missing");
    EXPECT_THAT(textsOf(compare().notes), testing::Contains(HasSubstr("--by strategy")));
    EXPECT_EQ(cells(compare({.by = {"strategy"}}).table, "change_pct"), "-50");
}

TEST_F(Compare, CommLogsAreListedByTimeGainedOrLost) {
    log("old/job.log", {{"all_reduce", 100, 1}, {"broadcast", 6, 1}, {"all_gather", 10, 9}});
    log("new/job.log", {{"all_reduce", 50, 1.2}, {"broadcast", 6, 3}, {"all_gather", 10, 6}});
    EXPECT_EQ(cells(compare().table, "op change_pct verdict total_change_us"),
              "all_gather,-33.3333333,better,-30000;all_reduce,20,worse,20000;broadcast,200,worse,12000");
}

TEST_F(Compare, ServingPairsDeploymentsByTheirNamesWithinEachSide) {
    serve("old/agg", 1, 100);
    serve("old/disagg", 1, 200);
    serve("old/disagg", 8, 900);
    serve("new/agg", 1, 150);
    serve("new/disagg", 1, 100);
    EXPECT_EQ(cells(compare().table, "series concurrency change_pct verdict"),
              "agg,1,50,better;disagg,1,-50,worse;disagg,8,,missing");
}

TEST_F(Compare, TrainingKeepsOptionsApartAndANewFailureIsWorse) {
    const std::string header = "dp,tp,pp,recompute,status,tok/s/gpu\n";
    write("old/runs.csv", header + "2,1,1,no,ok,1000\n2,1,1,yes,ok,700\n1,2,1,no,ok,500\n");
    write("new/runs.csv", header + "2,1,1,no,ok,1100\n2,1,1,yes,ok,700\n1,2,1,no,oom,\n");
    EXPECT_EQ(cells(compare().table, "tp recompute change_pct verdict"), "2,no,,worse;1,no,10,better;1,yes,0,same");
}

TEST_F(Compare, AColumnThatTellsHowARunFailedIsNoOption) {
    const std::string header = "dp,tp,pp,oom_error,status,tok/s/gpu\n2,1,1,False,ok,9\n2,1,1,True,oom,\n";
    write("old/runs.csv", header + "1,2,1,False,ok,500\n");
    write("new/runs.csv", header + "1,2,1,True,oom,\n");
    EXPECT_EQ(cells(compare().table, "tp verdict"), "2,worse;1,same");
}

TEST_F(Compare, WhatOneSideLacksDoesNotRenameTheRest) {
    sweep("old/n1/l.csv", {{1, "A", 100}});
    sweep("old/n2/l.csv", {{1, "A", 10}});
    sweep("new/n2/l.csv", {{1, "A", 20}});
    EXPECT_EQ(cells(compare().table, "file change_pct"), "n1/l.csv,;n2/l.csv,100");
    for (const char* folder : {"old/plain", "old/fast-a", "old/fast-b", "new/fast-a", "new/fast-b"}) {
        serve(folder, 1, 100);
    }
    EXPECT_EQ(cells(compare({.kind = Kind::Serving}).table, "series verdict"), "fast-a,same;fast-b,same;plain,missing");
}

TEST_F(Compare, OtherViewsCountAFileOnceAndKeepTheBaselineApart) {
    serve("old", 1, 100);
    serve("new", 1, 300);
    const auto runs = [this](const char* candidate) {
        const Datasets both =
            datasetsOf(openSources({{.path = pathOf("old"), .isBaseline = true}, {.path = pathOf(candidate)}}));
        return cells(tabulate(both, {.view = "pareto"}).table, "output_tok_s repeats");
    };
    EXPECT_EQ(runs("old"), "100,1");
    EXPECT_EQ(runs("new"), "100,1;300,1");
}

TEST(Noise, IsTheLowerEndOfTheHodgesLehmannInterval) {
    // For 10 and 10 samples, tables of Mann and Whitney's U give 16 at 1 %, so the 16th or 17th of the differences
    // bounds the interval. Those of 20…29 less 0…9 are 11 once, 12 twice, and so on: both are 16.
    std::vector<double> before(10);
    std::vector<double> after(10);
    std::iota(before.begin(), before.end(), 0);
    std::iota(after.begin(), after.end(), 20);
    EXPECT_EQ(shiftUncertainty(Distribution(before), Distribution(after), 20), 20 - 16);
    EXPECT_EQ(shiftUncertainty(Distribution(after), Distribution(before), -20), 20 - 16);
}

TEST(Noise, RarelyCriesWolfAndFindsAPlantedSlowdown) {
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): the test must repeat.
    std::mt19937 random(1);
    std::lognormal_distribution<double> time(3, 0.08);
    const auto launch = [&](double factor) {
        std::vector<double> samples(15);
        std::ranges::generate(samples, [&] { return factor * time(random); });
        return readingOf(samples);
    };
    int alarms = 0;
    int found = 0;
    for (int point = 0; point < 5000; ++point) {
        alarms += judge(launch(1), launch(1), false).word == "same" ? 0 : 1;
        found += judge(launch(1), launch(1.2), false).word == "worse" ? 1 : 0;
    }
    EXPECT_LT(alarms, 50);
    EXPECT_GT(found, 4750);
}

TEST(Noise, AFewLaunchesThatAreFarApartWidenIt) {
    Reading baseline = readingOf({100, 130, 90});
    EXPECT_EQ(judge(baseline, readingOf({120}), false).word, "worse");
    baseline.fromLaunches = true;
    EXPECT_EQ(judge(baseline, readingOf({120}), false).word, "same");
    EXPECT_EQ(judge(baseline, readingOf({120}), false).noisePercent, 40);
}

TEST_F(Compare, AServingRunWithFailedRequestsIsNotSimplyBetter) {
    const std::string header = "model,gpus,concurrency,output_tok_s,itl_ms,errors\n";
    write("old/a.csv", header + "m,1,8,500,15,0\n");
    write("new/a.csv", header + "m,1,8,700,9,60\n");
    const ViewResult result = tabulate(
        datasetsOf(openSources({{.path = pathOf("old/a.csv"), .isBaseline = true}, {.path = pathOf("new/a.csv")}},
                               {parseKindOverride("serving")})),
        {.view = "compare"});
    EXPECT_THAT(result.caveat, HasSubstr("1 run had failed requests"));
}

} // namespace ringside
