// aiperf's line for each request, summed up as one run.

#include "core/base/error.h"
#include "core/formats/formats.h"
#include "core/formats/serving/aiperf_requests.h"
#include "core/formats/serving/aiperf_run.h"
#include "core/table/statistics/distribution.h"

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

AiperfRun runOf(const AiperfRequests& requests) {
    AiperfRun run{.errors = requests.errors};
    for (const auto& [column, key] : {std::pair{"latency_ms", "requestlatency"},
                                      {"ttft_ms", "ttft"},
                                      {"itl_ms", "intertokenlatency"},
                                      {"tok_s_user", "outputtokenthroughputperuser"},
                                      {"isl", "inputsequencelength"},
                                      {"osl", "outputsequencelength"}}) {
        if (!requests.samplesOf(column).empty()) {
            run.metrics[key] = summarise("ms", requests.samplesOf(column));
        }
    }
    const auto finished = static_cast<double>(requests.samplesOf("latency_ms").size());
    if (finished + requests.errors == 0 || (finished > 0 && !isKnown(requests.seconds))) {
        throw Error("aiperf records with no measured request that has a start time");
    }
    const std::vector<double> tokens = requests.samplesOf("osl");
    run.metrics["requestcount"].statistics = {{"avg", finished}};
    run.metrics["requestthroughput"].statistics = {{"avg", finished / requests.seconds}};
    run.metrics["outputtokenthroughput"].statistics = {
        {"avg", tokens.empty() ? unknown : Distribution(tokens).sum() / requests.seconds}};
    return run;
}

} // namespace

std::optional<Dataset> readAiperfRecords(const Input& input) {
    if (!input.hasJsonLines({"metadata", "metrics"}) ||
        (!input.hasJsonLines({"request_start_ns"}) && !input.hasJsonLines({"timestamp_ns", "credit_phase"}))) {
        return std::nullopt;
    }
    // The records are large, and add nothing to a summary.
    if (!input.named && hasWholeSummary(input)) {
        return std::nullopt;
    }
    Problems problems;
    const AiperfRequests requests = readAiperfRequests(input, problems);
    if (requests.warmUps > 0) {
        problems.note(countOf(requests.warmUps, "warm-up request") + " left out");
    }
    problems.note("the metrics are worked out from the requests, and throughput is over the time from the first start "
                  "to the last end; the newest aiperf divides by its whole phase, and so reports less");
    return datasetOf(runOf(requests), AiperfForm::Records, input, problems);
}

} // namespace ringside
