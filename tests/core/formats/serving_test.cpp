#include "tests/support/scratch.h"

#include <filesystem>

namespace ringside {
namespace {

using ServingReaders = ScratchTest;

std::string summaryWith(const std::string& members) {
    return R"({"request_throughput": {"unit": "requests/sec", "avg": 6}, "output_token_throughput": {"unit": "tokens/sec", "avg": 600}, )" +
           members + "}";
}

} // namespace

TEST_F(ServingReaders, EveryGenerationGivesItsLoadAndWorkload) {
    const Names configs{
        R"({"endpoint": {"model_names": ["M"]}, "loadgen": {"concurrency": 8}, "input": {"prompt": {"input_tokens": {"mean": 90}, "output_tokens": {"mean": 10}}}})",
        R"({"models": {"items": [{"name": "M"}]}, "datasets": [{"prompts": {"isl": {"mean": 90}, "osl": {"mean": 10}}}],
            "phases": [{"name": "w", "exclude_from_results": true, "concurrency": 2}, {"name": "profiling", "concurrency": 8}]})",
        R"({"model_names": ["M"], "analyze": {"sweep_parameters": {"concurrency": {"min": 1}}}, "perf_analyzer": {"stimulus": {"concurrency": 8}},
            "input": {"synthetic_tokens": {"mean": 90}, "output_tokens": {"mean": 10}}})",
    };
    for (const std::string& config : configs) {
        EXPECT_EQ(rowsOf(summaryWith(R"("input_config": )" + config),
                         "model isl osl concurrency output_tok_s gpus tok_s_gpu"),
                  "M,90,10,8,600,,");
    }
}

TEST_F(ServingReaders, RecordsLayoutAndUnitsAreRead) {
    const std::string records =
        summaryWith(R"("ttft": {"unit": "sec", "avg": 0.25, "p99": 1.5, "std": NaN, "max": Infinity})");
    EXPECT_EQ(rowsOf(R"({"input_config": {}, "records": )" + records + "}", "tool ttft_ms ttft_ms_p99 ttft_ms_max"),
              "aiperf,250,1500,");
}

TEST_F(ServingReaders, DeploymentConfigGivesTheGpuCountOrLeavesItUnknown) {
    const auto gpusWith = [this](const std::string& config) {
        write("a/deployment_config.json", config);
        write("a/model-concurrency4/summary.json", summaryWith(R"("input_config": {})"));
        return cells(open("a/model-concurrency4").datasets.at(0)->table, "concurrency gpus tok_s_gpu");
    };
    EXPECT_EQ(
        gpusWith(
            R"({"mode": "aggregated", "tensor_parallelism": 2, "data_parallelism": 2, "prefill_tensor_parallelism": 9})"),
        "4,4,150");
    EXPECT_EQ(
        gpusWith(
            R"({"mode": "disaggregated", "prefill_tensor_parallelism": 1, "prefill_data_parallelism": 2, "decode_tensor_parallelism": 4, "decode_data_parallelism": 1})"),
        "4,6,100");
    EXPECT_EQ(gpusWith(R"({"mode": "aggregated", "tensor_parallelism": 4, "data_parallelism": 0})"), "4,,");
    EXPECT_EQ(gpusWith(R"({"mode": "other", "tensor_parallelism": 4, "data_parallelism": 1})"), "4,,");
    EXPECT_EQ(gpusWith(R"({"mode": "aggr)"), "4,,");
    EXPECT_THAT(problemText(open("a")), HasSubstr("deployment_config.json is ignored"));
}

TEST_F(ServingReaders, EachOfManyRunsFindsItsOwnConfigHoweverItsPathIsSpelled) {
    std::string expected;
    for (int gpus = 1; gpus <= 40; ++gpus) {
        write(fmt::format("all/d{}/deployment_config.json", gpus),
              fmt::format(R"({{"mode": "aggregated", "tensor_parallelism": {}, "data_parallelism": 1}})", gpus));
        for (const int load : {2, 10}) {
            write(fmt::format("all/d{}/c{}/trial/summary.json", gpus, load),
                  summaryWith(fmt::format(R"("input_config": {{"concurrency": {}}}, "id": {})", load, gpus)));
            expected += fmt::format("{},{};", gpus, load);
        }
    }
    const auto runsIn = [](const std::string& path) {
        std::string runs;
        for (const auto& run : datasetsOf(openPaths({path}))) {
            runs += cells(run->table, "gpus concurrency") + ";";
        }
        return runs;
    };
    EXPECT_EQ(runsIn(pathOf("all")), expected);
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(pathOf("all/d7/c2"));
    for (const char* path : {".", "trial", "./trial/", "trial//summary.json", "../c2", "../../d3/../d7/c2/./trial"}) {
        EXPECT_EQ(runsIn(path), "7,2;") << path;
    }
    std::filesystem::current_path(before);
}

TEST_F(ServingReaders, AGpuUnderTwoEndpointsCountsOnceAndTheUserWins) {
    const std::string summary = summaryWith(
        R"("telemetry_data": {"endpoints": {"a": {"gpus": {"0": {"gpu_uuid": "X"}}}, "b": {"gpus": {"0": {"gpu_uuid": "X"}, "1": {"gpu_uuid": "Y"}}}}})");
    EXPECT_EQ(rowsOf(summary, "gpus gpus_from"), "2,telemetry");
    EXPECT_EQ(rowsOf(summary, "gpus gpus_from tok_s_gpu", {"gpus=3", "elsewhere:gpus=5"}), "3,user,200");
}

TEST_F(ServingReaders, ARunWithOnlyErrorsHasFailed) {
    EXPECT_EQ(
        rowsOf(
            R"({"request_throughput": null, "error_request_count": {"unit": "requests", "avg": 12}, "input_config": {}})",
            "status errors output_tok_s"),
        "failed,12,");
    EXPECT_EQ(rowsOf(summaryWith(R"("was_cancelled": true)"), "status"), "failed");
}

TEST_F(ServingReaders, SecretsAreNotKept) {
    write(
        "run.json",
        summaryWith(
            R"("input_config": {"endpoint": {"api_key": "sk-secret", "model_names": ["M"]}, "cli_command": "aiperf --api-key sk-secret"})"));
    const Table table = open().datasets.at(0)->table;
    EXPECT_THAT(cells(table, join(table.names(), " ")), AllOf(HasSubstr("M"), Not(HasSubstr("sk-secret"))));
}

TEST_F(ServingReaders, AFolderGivesEachRunOnceAndPassesOverItsOtherFiles) {
    write("profile_export_aiperf.json", summaryWith(R"("input_config": {})"));
    write("phases/profiling/profile_export_aiperf.json", summaryWith(R"("input_config": {})"));
    write("timeslices.json",
          R"({"timeslices": [{"request_throughput": {"unit": "requests/sec", "avg": 1}}], "input_config": {}})");
    write("profile_export.jsonl", "{\"metrics\": {\"request_latency\": {\"unit\": \"ms\"}}}\n{\"metrics\": {}}\n");
    write("profile_export_aiperf.csv", "Metric,Value\nRequest Count,3.00\n");
    const Source source = open();
    EXPECT_EQ(source.datasets.size(), 1);
    EXPECT_EQ(problemText(source), "");
}

TEST_F(ServingReaders, BrokenJsonIsNamed) {
    const std::string whole = summaryWith(R"("a": 1)");
    EXPECT_THAT(problemsOf(whole.substr(0, whole.size() - 3)), HasSubstr("input: error: not valid JSON"));
    EXPECT_THAT(problemsOf(whole + "\n" + whole), HasSubstr("more text follows"));
    EXPECT_THAT(problemsOf(summaryWith(R"("a": {"avg": 1x})")), HasSubstr("neither text in quotes nor a number"));
    EXPECT_THAT(problemsOf(summaryWith(R"("a": {"avg" 1})")), HasSubstr("not valid JSON"));
    EXPECT_THAT(problemsOf(summaryWith(R"("a": )" + std::string(500, '[') + std::string(500, ']'))),
                HasSubstr("nested deeper"));
}

} // namespace ringside
