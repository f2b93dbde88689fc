// The JSON summary of one aiperf or GenAI-Perf run. Only the settings named here are kept: the rest may hold secrets.

#include "core/data/error.h"
#include "core/data/numbers.h"
#include "core/data/vocabulary.h"
#include "core/read/formats.h"
#include "core/read/serving/dynamo_deployment.h"
#include "core/read/text/json.h"

#include <algorithm>
#include <filesystem>
#include <regex>

namespace ringside {
namespace {

double firstPositive(std::initializer_list<double> candidates) {
    const auto* found = std::ranges::find_if(candidates, [](double candidate) { return candidate > 0; });
    return found == candidates.end() ? unknown : *found;
}

double millisecondsPer(const Json& metric) {
    const std::string unit = keyOf(metric["unit"].text());
    if (unit == "ms" || !metric["avg"].value().known()) {
        return 1;
    }
    if (unit == "ns") {
        return 1e-6;
    }
    if (unit == "us") {
        return 1e-3;
    }
    if (unit == "s" || unit == "sec") {
        return 1e3;
    }
    throw Error("{} is in {}, which is not a unit of time", metric.key(), excerpt(metric["unit"].text()));
}

/// The mean under `name`, and every statistic under `name_STATISTIC`.
void addDistribution(Table& run, const std::string& name, const Json& metric, double factor) {
    run.fill(name, convertUnit(metric["avg"].number(), factor));
    for (const Json& statistic : metric.children()) {
        const std::string& key = statistic.key();
        const bool percentile = key.starts_with('p') && isKnown(parseNumber(std::string_view(key).substr(1)));
        if (percentile || isOneOf(key, Spellings{"avg", "min", "max", "std"})) {
            run.fill(fmt::format("{}_{}", name, key), convertUnit(statistic.number(), factor));
        }
    }
}

void addMetrics(Table& run, const Json& metrics) {
    run.fill("output_tok_s", metrics["output_token_throughput"]["avg"].number());
    run.fill("req_s", metrics["request_throughput"]["avg"].number());
    run.fill("requests", metrics["request_count"]["avg"].number());
    addDistribution(run, "tok_s_user", metrics["output_token_throughput_per_user"], 1);
    for (const auto& [name, tag] : {std::pair{"ttft_ms", metrics.has("ttft") ? "ttft" : "time_to_first_token"},
                                    {"itl_ms", "inter_token_latency"},
                                    {"latency_ms", "request_latency"}}) {
        addDistribution(run, name, metrics[tag], millisecondsPer(metrics[tag]));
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
    return config.has("loadgen") ? config["loadgen"] : config;
}

double concurrencyNamedByFolder(const std::string& path) {
    static const std::regex pattern(R"((?:^|[-_])(?:(?:concurrency|conc|c)[-_=]?(\d+)|(\d+)c)(?:$|[-_]))",
                                    std::regex::icase);
    const std::string folder = std::filesystem::absolute(path).parent_path().filename();
    std::smatch match;
    return std::regex_search(folder, match, pattern) ? parseNumber(match.str(match[1].matched ? 1 : 2)) : unknown;
}

void addLoad(Dataset& run, const Json& config, const std::string& path) {
    const Json& load = loadOf(config);
    const double rate = firstPositive({load["request_rate"].number(), load["rate"].number()});
    double concurrency = firstPositive({load["concurrency"].number(), load["session_concurrency"].number()});
    if (!isKnown(concurrency) && !isKnown(rate)) {
        concurrency = concurrencyNamedByFolder(path);
        if (isKnown(concurrency)) {
            run.problems.note(fmt::format("the concurrency of {} comes from the folder's name", concurrency));
        }
    }
    run.table.fill("concurrency", concurrency);
    run.table.fill("request_rate", rate);
}

void addWorkload(Table& run, const Json& config, const Deployment& deployment) {
    const Names models{config["endpoint"]["model_names"].first().text(),
                       config["models"]["items"].first()["name"].text(), config["model_names"].first().text(),
                       config["model"].first().text(), deployment.model};
    const auto model = std::ranges::find_if_not(models, &std::string::empty);
    run.fill("model", model == models.end() ? Value() : Value(*model));
    const Json& input = config["input"];
    const Json& prompts = config["datasets"].first()["prompts"];
    run.fill("isl", firstPositive({input["prompt"]["input_tokens"]["mean"].number(), prompts["isl"]["mean"].number(),
                                   input["synthetic_tokens"]["mean"].number(),
                                   config["synthetic_input_tokens_mean"].number(), deployment.isl}));
    run.fill("osl", firstPositive({input["prompt"]["output_tokens"]["mean"].number(), prompts["osl"]["mean"].number(),
                                   input["output_tokens"]["mean"].number(), config["output_tokens_mean"].number(),
                                   deployment.osl}));
}

void addGpus(Table& run, const Json& summary, const Deployment& deployment) {
    // One GPU can be listed under two endpoints.
    Names monitored;
    for (const Json& endpoint : summary["telemetry_data"]["endpoints"].children()) {
        for (const Json& gpu : endpoint["gpus"].children()) {
            if (gpu["gpu_uuid"].value().isText()) {
                addOnce(monitored, gpu["gpu_uuid"].text());
            }
        }
    }
    run.fill("deployment", deployment.label);
    run.fill("gpus", firstPositive({deployment.gpus, static_cast<double>(monitored.size())}));
    run.fill("gpus_from", isKnown(deployment.gpus) ? "deployment_config.json" : "");
    if (!isKnown(deployment.gpus) && !monitored.empty()) {
        run.fill("gpus_from", "telemetry");
    }
}

void addOutcome(Dataset& run, const Json& summary, const Json& metrics) {
    // aiperf leaves the count out when nothing failed; GenAI-Perf never records failures.
    double listed = summary.has("error_summary") ? 0 : unknown;
    for (const Json& error : summary["error_summary"].children()) {
        listed += error["count"].number();
    }
    const double errors = knownOr(metrics["error_request_count"]["avg"].number(), listed);
    std::string reason;
    if (summary["was_cancelled"].isTrue()) {
        reason = "the run was cancelled";
    } else if (!isKnown(firstPositive({run.table["req_s"].number(0), run.table["output_tok_s"].number(0)}))) {
        reason = errors > 0 ? fmt::format("all {} requests failed", errors) : "no request finished";
    } else if (errors > 0) {
        run.problems.warn(fmt::format("{} requests failed; the metrics cover the others", errors));
    }
    run.table.fill("errors", errors);
    run.table.fill("status", reason.empty() ? status::ok : status::failed);
    run.table.fill("reason", reason);
}

} // namespace

std::optional<Dataset> readAiperfSummary(const Input& input) {
    const bool namedGenAiPerf = input.path.ends_with("_genai_perf.json");
    const bool namedLikeOne = namedGenAiPerf || input.path.ends_with("_aiperf.json");
    const bool hasMetricBlocks = contains(input.head, "\"unit\"") && (contains(input.head, "\"request_throughput\"") ||
                                                                      contains(input.head, "\"input_config\""));
    if (!namedLikeOne && !(input.startsLikeJsonObject() && hasMetricBlocks)) {
        return std::nullopt;
    }
    const Json summary = Json::parseFile(input.path);
    const Json& metrics = summary.has("records") ? summary["records"] : summary;
    // Aggregates, time slices and server metrics have none of these at the top.
    if (!metrics.has("request_throughput") && !metrics.has("output_token_throughput") &&
        !metrics.has("error_request_count")) {
        return std::nullopt;
    }

    const Json& config = summary["input_config"];
    const bool genAiPerf = namedGenAiPerf || config.has("perf_analyzer");
    Dataset run{
        .kind = Kind::Serving, .format = genAiPerf ? "GenAI-Perf summary" : "aiperf summary", .table = Table(1)};
    const Deployment deployment = findDeployment(input.path, run.problems);
    run.table.fill("tool", genAiPerf ? "genai-perf" : "aiperf");
    addGpus(run.table, summary, deployment);
    addLoad(run, config, input.path);
    addWorkload(run.table, config, deployment);
    addMetrics(run.table, metrics);
    addOutcome(run, summary, metrics);

    // A run with several phases repeats its summary under phases/NAME/.
    std::error_code error;
    for (const auto& phase : std::filesystem::directory_iterator(input.sibling("phases"), error)) {
        run.repeatedIn.push_back(phase.path() / input.fileName());
    }
    return run;
}

} // namespace ringside
