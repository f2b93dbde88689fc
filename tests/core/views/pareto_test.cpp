#include "core/views/serving/frontier.h"
#include "tests/support/scratch.h"

namespace ringside {
namespace {

class Pareto : public ScratchTest {
protected:
    void run(const std::string& folder, int concurrency, double perUser, double total, int isl = 100) const {
        write(
            folder + "/profile_export_aiperf.json",
            fmt::format(
                R"({{"output_token_throughput": {{"avg": {}}}, "output_token_throughput_per_user": {{"avg": {}, "p1": 1, "p99": 999}},
                  "inter_token_latency": {{"unit": "ms", "avg": 40}}, "time_to_first_token": {{"unit": "ms", "avg": {}, "p99": 777}},
                  "input_config": {{"loadgen": {{"concurrency": {}}}, "input": {{"prompt": {{"input_tokens": {{"mean": {}}}}}}}}}}})",
                total, perUser > 0 ? fmt::format("{}", perUser) : "null", concurrency, concurrency, isl));
    }
};

} // namespace

TEST_F(Pareto, EqualPointsBothStayAndAWeaklyBeatenOneGoes) {
    run("c1", 1, 50, 100);
    run("c2", 2, 50, 100);
    run("c4", 4, 40, 100);
    run("c8", 8, 50, 90);
    run("c16", 16, 10, 400);
    EXPECT_EQ(cells(view({.view = "pareto"}, {"gpus=2"}).table, "tok_s_gpu on_frontier"),
              "50,true;50,true;50,false;45,false;200,true");
}

TEST_F(Pareto, APeakWithNothingToNameItHasNoBrackets) {
    write("profile_export_aiperf.json",
          R"({"output_token_throughput": {"avg": 100}, "output_token_throughput_per_user": {"avg": 50}})");
    EXPECT_EQ(view({.view = "pareto"}).finding, "Over 1 configuration, the peak is 100 tokens/s, at 50 tokens/s/user.");
}

TEST_F(Pareto, KnowsWhichWayEachMetricIsBetter) {
    run("c1", 1, 50, 100);
    run("c2", 2, 60, 90);
    EXPECT_EQ(cells(view({.view = "pareto", .x = "ttft_ms"}).table, "on_frontier"), "true;false");
}

TEST_F(Pareto, WorkloadsShareAFrontierOnlyWhenAsked) {
    run("short/c1", 1, 50, 100, 10);
    run("long/c1", 1, 40, 90, 1000);
    EXPECT_EQ(cells(view({.view = "pareto"}, {"series=same"}).table, "on_frontier"), "true;true");
    EXPECT_EQ(cells(view({.view = "pareto", .by = {"tool"}}).table, "isl on_frontier"), "1000,false;10,true");
}

TEST_F(Pareto, SeriesAreWhatTellsPathsApartAndRepeatsArePooled) {
    run("M-agg-vllm-24C", 24, 50, 100);
    run("M-agg-vllm-48C/profile_runs/run_0001", 48, 30, 200);
    run("M-agg-vllm-48C/profile_runs/run_0002", 48, 40, 300);
    run("M-disagg-vllm-2P-24C", 24, 20, 50);
    EXPECT_EQ(cells(view({.view = "pareto"}).table,
                    "deployment concurrency output_tok_s repeats on_frontier on_overall_frontier"),
              "agg,24,100,1,true,true;agg,48,250,2,true,true;disagg-2P,24,50,1,true,false");
}

TEST_F(Pareto, OneUnknownGpuCountPutsAllOnTotalThroughput) {
    run("a", 1, 50, 100);
    run("b", 1, 50, 100);
    EXPECT_EQ(view({.view = "pareto"}, {"gpus=1"}).y, "tok_s_gpu");
    const ViewResult partly = view({.view = "pareto"}, {"a:gpus=1"});
    EXPECT_EQ(partly.y, "output_tok_s");
    EXPECT_THAT(join(textsOf(partly.notes), " "), HasSubstr("GPU count of 1 run is unknown"));
}

TEST_F(Pareto, TheTailOfARateIsItsLowEnd) {
    run("a", 1, 50, 100);
    EXPECT_EQ(cells(view({.view = "rows", .stat = "p99"}).table, "tok_s_user ttft_ms itl_ms"), "1,777,");
    EXPECT_THAT(errorOf([this] { view({.view = "rows", .stat = "worst"}); }), HasSubstr("p99"));
}

TEST_F(Pareto, OneFigureHasOneDefinitionOfTheUserRate) {
    run("c1", 1, 50, 100);
    run("c2", 2, 0, 200);
    EXPECT_EQ(cells(view({.view = "rows"}).table, "tok_s_user"), "50;25");
    EXPECT_EQ(cells(view({.view = "pareto"}).table, "tok_s_user"), "25;25");
}

TEST_F(Pareto, FailedRunsAreNamedAndNotPlotted) {
    run("c1", 1, 50, 100);
    run("c2", 2, 0, 0);
    const ViewResult result = view({.view = "pareto"});
    EXPECT_EQ(cells(result.table, "concurrency tok_s_user"), "1,50");
    EXPECT_THAT(join(textsOf(result.notes), " "), HasSubstr("1 failed run"));
}

TEST_F(Pareto, RunsAreNotTakenForRepeatsByTheirNamesOrTheirSeries) {
    run("run1", 1, 50, 100);
    run("run2", 1, 50, 300);
    write("run1/profile_export_other_aiperf.json", contentOf(pathOf("run2/profile_export_aiperf.json")));
    EXPECT_EQ(cells(view({.view = "pareto"}).table, "output_tok_s on_frontier"), "100,true;300,true;300,true");
    EXPECT_EQ(cells(view({.view = "pareto"}, {"series=all"}).table, "series output_tok_s on_frontier"),
              "all,100,false;all,300,true;all,300,true");
}

TEST_F(Pareto, RepeatsThatAreFarApartAreNamed) {
    write("deployment_config.json",
          R"({"kind": "k", "mode": "aggregated", "tensor_parallelism": 1, "data_parallelism": 1})");
    run("a", 1, 50, 100);
    run("b", 1, 50, 300);
    EXPECT_THAT(join(textsOf(view({.view = "pareto"}).notes), " "), HasSubstr("a and b differ"));
}

TEST(Frontier, OfACrowdWithTiesIsThePointsThatNoOtherBeats) {
    Table points(3000);
    const auto speedOf = [](Row row) { return static_cast<double>(row * 7919 % 1201); };
    const auto delayOf = [&](Row row) { return std::floor(speedOf(row) / 4) + row * 31 % 5; };
    points.set("tok_s_user", computeColumn(points.rowCount(), speedOf));
    points.set("ttft_ms", computeColumn(points.rowCount(), delayOf));
    const Column flags = frontierWithin(points, "tok_s_user", "ttft_ms", {});
    const Rows all = points.allRows();
    for (const Row row : all) {
        const bool beaten = std::ranges::any_of(all, [&](Row other) {
            return speedOf(other) >= speedOf(row) && delayOf(other) <= delayOf(row) &&
                   (speedOf(other) > speedOf(row) || delayOf(other) < delayOf(row));
        });
        ASSERT_EQ(flags.text(row), beaten ? "false" : "true") << "row " << row;
    }
}

TEST_F(Pareto, WhatOneRunDoesNotKnowIsNeitherZeroNorPassedOver) {
    write("a.csv", "model,gpus,concurrency,output_tok_s,itl_ms,ttft_ms,errors,requests\nm,1,1,100,10,50,0,100\nm,1,8,"
                   "500,15,,1,\n");
    const Datasets runs = datasetsOf(openSources(sourcesAt({pathOf("a.csv")}), {parseKindOverride("serving")}));
    EXPECT_THAT(tabulate(runs, {.view = "pareto"}).caveat, HasSubstr("some requests failed"));
    for (const char* name : {"curves", "boxplot"}) {
        EXPECT_THAT(textsOf(tabulate(runs, {.view = name, .y = "ttft_ms"}).notes),
                    testing::Contains(HasSubstr("1 configuration with no ttft_ms")));
    }
}

} // namespace ringside
