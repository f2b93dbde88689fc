// One run of genai-bench.

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/formats/formats.h"
#include "core/formats/serving/reported_run.h"
#include "core/formats/time_units.h"
#include "core/io/text/text_stream.h"

namespace ringside {
namespace {

/// The file also has the command line with its keys, so nothing is taken from it but by name.
void addExperimentMetadata(const Input& input, ReportedRun& run, Problems& problems) {
    try {
        const std::optional<Input> file = input.neighbour("experiment_metadata.json");
        if (!file) {
            return;
        }
        const Json metadata = Json::parseFile(*file);
        run.model = metadata["api_model_name"].text();
        run.gpus = metadata["server_gpu_count"].number();
        for (const char* setting : {"server_engine", "server_version", "server_gpu_type"}) {
            run.more.fill(setting, metadata[setting].text());
        }
    } catch (const Error& error) {
        problems.warn(fmt::format("experiment_metadata.json is not used: {}", error.what()));
    }
}

} // namespace

std::optional<Dataset> readGenAiBench(const Input& input) {
    if (!input.startsLikeJsonObject() || !input.hasJsonKeys({"aggregated_metrics", "num_concurrency"})) {
        return std::nullopt;
    }
    const Json report = Json::parse(readWholeText(input, largestJsonBytes), {"individual_request_metrics"});
    const Json& all = report["aggregated_metrics"];
    const std::string unit = report.has("_time_unit") ? report["_time_unit"].text() : "s";
    if (!isKnown(microsecondsPer(unit))) {
        throw Error("_time_unit is {}, which is not a unit of time", excerpt(unit));
    }
    // "D(100,200)" asks for exactly those lengths. The other scenarios draw theirs.
    const std::string& scenario = all["scenario"].text();
    const Names lengths = scenario.starts_with("D(") && scenario.ends_with(')')
                              ? split(scenario.substr(2, scenario.size() - 3), ',')
                              : Names();
    ReportedRun run{.tool = "genai-bench",
                    .concurrency = all["num_concurrency"].number(),
                    .isl = lengths.size() == 2 ? parseNumber(lengths.front()) : unknown,
                    .osl = lengths.size() == 2 ? parseNumber(lengths.back()) : unknown,
                    .meanIsl = all["stats"]["num_input_tokens"]["mean"].number(),
                    .meanOsl = all["stats"]["num_output_tokens"]["mean"].number(),
                    .requests = all["num_completed_requests"].number(),
                    .errors = all["num_error_requests"].number(),
                    .requestsPerSecond =
                        knownOr(all["requests_per_second"].number(), all["requests_per_minute"].number() / 60),
                    .outputTokensPerSecond = all["mean_output_throughput_tokens_per_s"].number()};
    for (const auto& [column, key] :
         {std::pair{"ttft_ms", "ttft"}, {"itl_ms", "tpot"}, {"latency_ms", "e2e_latency"}}) {
        run.addStatistics(column, all["stats"][key], microsecondsPer(unit) / 1000);
    }
    run.more.fill("scenario", scenario);
    Problems problems;
    addExperimentMetadata(input, run, problems);
    return datasetOfRuns("genai-bench results", {run}, input, problems);
}

} // namespace ringside
