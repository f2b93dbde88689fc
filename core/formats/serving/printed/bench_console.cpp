// The block that the serving benchmarks of vLLM and SGLang print at the end of each run.

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/formats/formats.h"
#include "core/formats/repeats.h"
#include "core/formats/serving/reported_run.h"
#include "core/formats/serving/serving_run.h"
#include "core/io/text/log_lines.h"

#include <map>

namespace ringside {
namespace {

/// The value of `name=…` in argparse's Namespace(…) line, without its quotes. That line has the request headers too, so
/// nothing is taken from it but by name.
std::string argumentIn(std::string_view arguments, const std::string& name) {
    const std::size_t at = std::min(arguments.find(" " + name + "="), arguments.find("(" + name + "="));
    const std::string_view rest = at == std::string_view::npos ? "" : arguments.substr(at + name.size() + 2);
    const std::string_view value =
        rest.starts_with('\'') ? rest.substr(1, rest.find('\'', 1) - 1) : rest.substr(0, rest.find_first_of(",)"));
    return value == "None" ? "" : std::string(value);
}

class ConsoleRuns {
public:
    void addLine(const LogLine& line) {
        const std::string_view text = trim(line.text);
        if (contains(text, "Serving Benchmark Result")) {
            endBlock(false);
            m_blockLine = line.number;
        } else if (m_blockLine > 0 && text.starts_with("=====")) {
            endBlock(true);
        } else if (contains(text, "Namespace(") && contains(text, "num_prompts=")) {
            endBlock(false);
            m_arguments = text;
            m_numbers.clear();
        } else if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos && line.hasEnd) {
            addLabelled(text.substr(0, colon), trim(text.substr(colon + 1)));
        }
    }

    Dataset finish(const Input& input) {
        endBlock(false);
        Dataset runs = datasetOfRuns("vLLM or SGLang console output", m_runs, input, m_problems);
        runs.repeats.rank = roundedRunsRank;
        return runs;
    }

private:
    void addLabelled(std::string_view label, std::string_view value) {
        const std::string key = keyOf(label);
        // Older versions print the load above the block.
        const bool isLoad = key == "trafficrequestrate" || (key.starts_with("max") && key.ends_with("concurrency"));
        if (m_blockLine > 0 || isLoad) {
            m_numbers[isLoad && key.starts_with("max") ? "limit" : key] = parseNumber(value);
        }
    }

    double number(const std::string& key) const { return m_numbers.contains(key) ? m_numbers.at(key) : unknown; }

    void addTimes(ReportedRun& run) const {
        for (const auto& [column, ending] : {std::pair<std::string, std::string_view>{"ttft_ms", "ttftms"},
                                             {"itl_ms", "tpotms"},
                                             {"chunk_gap_ms", "itlms"},
                                             {"latency_ms", "e2elms"},
                                             {"latency_ms", "e2elatencyms"}}) {
            for (const auto& [key, ms] : m_numbers) {
                const std::string statistic = key.ends_with(ending) ? key.substr(0, key.size() - ending.size()) : "";
                if (statistic == "mean") {
                    run.more.fill(column, positiveOrUnknown(ms));
                }
                // A key has lost the point of P99.9.
                static const std::map<std::string, std::string> renamed{{"mean", "avg"},   {"median", "p50"},
                                                                        {"max", "max"},    {"p999", "p99.9"},
                                                                        {"p995", "p99.5"}, {"p9999", "p99.99"}};
                if (renamed.contains(statistic) || (isPercentile(statistic) && statistic.size() <= 3)) {
                    run.more.fill(column + "_" + (renamed.contains(statistic) ? renamed.at(statistic) : statistic),
                                  positiveOrUnknown(ms));
                }
            }
        }
    }

    ReportedRun run() const {
        const auto argument = [this](const char* name) { return parseNumber(argumentIn(m_arguments, name)); };
        const double completed = number("successfulrequests");
        const bool isRandom = argumentIn(m_arguments, "dataset_name").starts_with("random");
        const bool isSglang = m_numbers.contains("backend");
        // SGLang draws its lengths from below the stated ones, unless the ratio is 1.
        const bool areStated = isRandom && (!isSglang || argument("random_range_ratio") == 1);
        const double printedRate = number("requestthroughputreqs");
        ReportedRun run{
            .tool = isSglang ? "sglang" : "vllm",
            .model = argumentIn(m_arguments, "model"),
            .concurrency = knownOr(number("limit"), argument("max_concurrency")),
            .requestRate = knownOr(knownOr(number("trafficrequestrate"), number("requestrateconfiguredrps")),
                                   argument("request_rate")),
            .isl = areStated ? knownOr(argument("input_len"), argument("random_input_len")) : unknown,
            .osl = areStated ? knownOr(argument("output_len"), argument("random_output_len")) : unknown,
            .meanIsl = number("totalinputtokens") / completed,
            .meanOsl = number("totalgeneratedtokens") / completed,
            .requests = completed,
            .errors = knownOr(number("failedrequests"),
                              argument("num_prompts") >= completed ? argument("num_prompts") - completed : unknown),
            // Both have two decimals, so the larger of the rate and the duration has more digits.
            .requestsPerSecond = printedRate > number("benchmarkdurations")
                                     ? printedRate
                                     : knownOr(completed / number("benchmarkdurations"), printedRate),
            .outputTokensPerSecond = number("outputtokenthroughputtoks")};
        addTimes(run);
        // With no limit and no rate, all the prompts are sent at once, so their count is the load.
        if (!isKnown(firstPositive({run.concurrency, run.requestRate}))) {
            run.more.fill("num_prompts", completed + knownOr(run.errors, 0));
        }
        if (const double goodput = number("requestgoodputreqs"); isKnown(goodput)) {
            run.more.fill("goodput_req_s", goodput);
        }
        return run;
    }

    void endBlock(bool isWhole) {
        if (m_blockLine == 0) {
            return;
        }
        if (!isKnown(number("successfulrequests")) || !isKnown(number("requestthroughputreqs"))) {
            m_problems.dropLine(m_blockLine, "the block has no count of successful requests or no throughput");
        } else {
            m_runs.push_back(run());
            checkRetokenized(m_runs.back().more,
                             number("totalgeneratedtokensretokenized") / number("totalgeneratedtokens"), m_problems);
            if (!isWhole) {
                m_problems.warn("the block has no closing line, and may lack its last figures", m_blockLine);
            }
        }
        m_blockLine = 0;
        m_numbers.clear();
        m_arguments.clear();
    }

    std::vector<ReportedRun> m_runs;
    Problems m_problems;
    /// 0 outside a block.
    std::size_t m_blockLine = 0;
    /// By `keyOf` their labels.
    std::map<std::string, double> m_numbers;
    std::string m_arguments;
};

} // namespace

Dataset readBenchConsole(const Input& input) {
    ConsoleRuns runs;
    forEachLogLine(input,
                   {"============ Serving Benchmark",
                    "Successful requests:", "Traffic request rate:", "Maximum request concurrency:"},
                   [&runs](const LogLine& line) { runs.addLine(line); });
    return runs.finish(input);
}

} // namespace ringside
