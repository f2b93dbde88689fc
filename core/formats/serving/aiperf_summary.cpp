// The JSON summary of one aiperf or GenAI-Perf run. Only the settings named here are kept: the rest may hold secrets.

#include "core/formats/formats.h"
#include "core/formats/serving/aiperf_run.h"
#include "core/formats/serving/serving_run.h"
#include "core/io/text/json.h"

#include <algorithm>

namespace ringside {
namespace {

/// A summary has dozens of metrics, and building each would be much of the cost of a run.
bool isWanted(std::string_view key) {
    return isOneOf(key, Spellings{"records", "completed", "input_config", "telemetry_data", "error_summary",
                                  "was_cancelled"}) ||
           AiperfRun::isShown(keyOf(key));
}

void addMetrics(const Json& metrics, AiperfRun& run) {
    for (const Json& block : metrics.children()) {
        AiperfRun::Metric& metric = run.metrics[keyOf(block.key())] = {block["unit"].text()};
        metric.statistics.reserve(block.children().size());
        for (const Json& statistic : block.children()) {
            metric.statistics.emplace_back(statistic.key(), statistic.number());
        }
    }
}

/// The newest aiperf lists its load by phase, warm-up first.
const Json& loadOf(const Json& config) {
    for (const Json& phase : config["phases"].children()) {
        if (!phase["exclude_from_results"].isTrue() && phase["kind"].text() != "warmup" &&
            phase["name"].text() != "warmup") {
            return phase;
        }
    }
    if (config.has("perf_analyzer")) {
        return config["perf_analyzer"]["stimulus"];
    }
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every result is part of the config.
    return config.has("loadgen") ? config["loadgen"] : config;
}

void addSettings(const Json& config, AiperfRun& run) {
    const Json& load = loadOf(config);
    run.requestRate = firstPositive({load["request_rate"].number(), load["rate"].number()});
    run.concurrency = firstPositive({load["concurrency"].number(), load["session_concurrency"].number()});

    const Names models{config["endpoint"]["model_names"].first().text(),
                       config["models"]["items"].first()["name"].text(), config["model_names"].first().text(),
                       config["model"].first().text()};
    const auto model = std::ranges::find_if_not(models, &std::string::empty);
    run.model = model == models.end() ? "" : *model;
    const Json& input = config["input"];
    const Json& prompts = config["datasets"].first()["prompts"];
    run.isl =
        firstPositive({input["prompt"]["input_tokens"]["mean"].number(), prompts["isl"]["mean"].number(),
                       input["synthetic_tokens"]["mean"].number(), config["synthetic_input_tokens_mean"].number()});
    run.osl = firstPositive({input["prompt"]["output_tokens"]["mean"].number(), prompts["osl"]["mean"].number(),
                             input["output_tokens"]["mean"].number(), config["output_tokens_mean"].number()});
}

void addTelemetry(const Json& summary, AiperfRun& run) {
    // One GPU can be listed under two endpoints.
    for (const Json& endpoint : summary["telemetry_data"]["endpoints"].children()) {
        for (const Json& gpu : endpoint["gpus"].children()) {
            if (gpu["gpu_uuid"].value().isText()) {
                addOnce(run.monitoredGpus, gpu["gpu_uuid"].text());
            }
        }
    }
}

void addOutcome(const Json& summary, AiperfRun& run) {
    // aiperf leaves the count out when nothing failed; GenAI-Perf never records failures.
    run.errors = summary.has("error_summary") ? 0 : unknown;
    for (const Json& error : summary["error_summary"].children()) {
        run.errors += error["count"].number();
    }
    run.cancelled = summary["was_cancelled"].isTrue();
}

} // namespace

std::optional<Dataset> readAiperfSummary(const Input& input) {
    const bool namedGenAiPerf = input.fileName().ends_with("_genai_perf.json");
    const bool namedLikeOne = namedGenAiPerf || input.fileName().ends_with("_aiperf.json");
    const bool hasMetricBlocks = namedLikeOne || input.hasJsonKeys({"unit", "request_throughput"}) ||
                                 input.hasJsonKeys({"unit", "input_config"});
    if (isUnwantedWarmUp(input) || (!namedLikeOne && (!input.startsLikeJsonObject() || !hasMetricBlocks))) {
        return std::nullopt;
    }

    const Json summary = Json::parseFile(input, isWanted);
    AiperfRun run{.byGenAiPerf = namedGenAiPerf || summary["input_config"].has("perf_analyzer")};
    addMetrics(summary.has("records") ? summary["records"] : summary, run);
    if (!run.hasTotals() || summary.has("completed")) {
        return std::nullopt;
    }
    addSettings(summary["input_config"], run);
    addTelemetry(summary, run);
    addOutcome(summary, run);
    return datasetOf(run, AiperfForm::Summary, input);
}

} // namespace ringside
