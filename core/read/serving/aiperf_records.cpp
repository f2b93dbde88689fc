// aiperf's line for each request, summed up as one run.

#include "core/data/error.h"
#include "core/data/statistics.h"
#include "core/read/formats.h"
#include "core/read/serving/aiperf_run.h"
#include "core/read/text/json_records.h"
#include "core/read/time_units.h"

#include <algorithm>

namespace ringside {
namespace {

AiperfRun::Metric summarise(std::string unit, const std::vector<double>& samples) {
    const Distribution all(samples);
    const double mean = all.mean();
    double squares = 0;
    for (const double sample : samples) {
        squares += (sample - mean) * (sample - mean);
    }
    AiperfRun::Metric metric{std::move(unit), {{"avg", mean}, {"min", all.min()}, {"max", all.max()}}};
    for (const int percent : {1, 5, 10, 25, 50, 75, 90, 95, 99}) {
        metric.statistics.emplace_back(fmt::format("p{}", percent), all.quantile(percent / 100.0));
    }
    metric.statistics.emplace_back("std", std::sqrt(squares / static_cast<double>(samples.size())));
    return metric;
}

double millisecondsOf(const Json& metric) {
    return metric["value"].number() * (microsecondsPer(metric["unit"].text()) / 1000);
}

class Requests {
public:
    void add(const Json& record) {
        const Json& about = record["metadata"];
        const Json& metrics = record["metrics"];
        if (about["benchmark_phase"].text() == "warmup" || about["credit_phase"].text() == "warmup") {
            ++m_warmUps;
            return;
        }
        if (!record["error"].children().empty() || record["error"].value().known()) {
            ++m_errors;
            return;
        }
        const double latencyMs = millisecondsOf(metrics["request_latency"]);
        if (!isKnown(latencyMs)) {
            throw Error("the request has neither a latency nor an error");
        }
        keep("requestlatency", latencyMs);
        keep("ttft", millisecondsOf(metrics[metrics.has("ttft") ? "ttft" : "time_to_first_token"]));
        keep("intertokenlatency", millisecondsOf(metrics["inter_token_latency"]));
        for (const char* tag :
             {"output_token_throughput_per_user", "input_sequence_length", "output_sequence_length"}) {
            keep(keyOf(tag), metrics[tag]["value"].number());
        }
        // As a double, a time since 1970 is good to 256 ns, which no run is short enough to show.
        const double startMs = knownOr(about["request_start_ns"].number(), about["timestamp_ns"].number()) / 1e6;
        m_firstStartMs = std::fmin(m_firstStartMs, startMs);
        m_lastEndMs = std::fmax(m_lastEndMs, startMs + latencyMs);
    }

    std::size_t warmUps() const { return m_warmUps; }

    AiperfRun finish() {
        AiperfRun run{.errors = m_errors};
        for (const auto& [key, samples] : m_samples) {
            run.metrics[key] = summarise("ms", samples);
        }
        const double seconds = (m_lastEndMs - m_firstStartMs) / 1000;
        const auto finished = static_cast<double>(m_samples["requestlatency"].size());
        if (finished + m_errors == 0 || (finished > 0 && !isKnown(seconds))) {
            throw Error("aiperf records with no measured request that has a start time");
        }
        const std::vector<double>& tokens = m_samples["outputsequencelength"];
        run.metrics["requestcount"].statistics = {{"avg", finished}};
        run.metrics["requestthroughput"].statistics = {{"avg", finished / seconds}};
        run.metrics["outputtokenthroughput"].statistics = {
            {"avg", tokens.empty() ? unknown : Distribution(tokens).sum() / seconds}};
        return run;
    }

private:
    void keep(const std::string& key, double value) {
        if (std::isfinite(value)) {
            m_samples[key].push_back(value);
        }
    }

    std::map<std::string, std::vector<double>> m_samples;
    double m_firstStartMs = unknown;
    double m_lastEndMs = unknown;
    double m_errors = 0;
    std::size_t m_warmUps = 0;
};

} // namespace

std::optional<Dataset> readAiperfRecords(const Input& input) {
    if (!input.hasJsonKeys({"metadata", "metrics"}) ||
        (!input.hasJsonKeys({"request_start_ns"}) && !input.hasJsonKeys({"timestamp_ns", "credit_phase"}))) {
        return std::nullopt;
    }
    // The records are large, and add nothing to a summary.
    if (!input.named && std::ranges::any_of(summariesOfRecords(input.fileName()), [&input](const std::string& name) {
            return input.file.neighbour(name).has_value();
        })) {
        return std::nullopt;
    }
    Requests requests;
    Problems problems;
    forEachJsonRecord(input, problems, [&requests](std::string_view text, std::size_t /*line*/) {
        requests.add(Json::parse(text, {"inter_chunk_latency"}));
    });
    if (requests.warmUps() > 0) {
        problems.note(countOf(requests.warmUps(), "warm-up request") + " left out");
    }
    problems.note("the metrics are worked out from the requests, and throughput is over the time from the first start "
                  "to the last end; the newest aiperf divides by its whole phase, and so reports less");
    return datasetOf(requests.finish(), AiperfForm::Records, input, problems);
}

} // namespace ringside
