#include "core/read/serving/aiperf_requests.h"

#include "core/data/error.h"
#include "core/data/statistics.h"
#include "core/read/text/json_records.h"
#include "core/read/time_units.h"

#include <mutex>

namespace ringside {
namespace {

double millisecondsOf(const Json& metric) {
    return metric["value"].number() * (microsecondsPer(metric["unit"].text()) / 1000);
}

void addSamples(const Json& metrics, AiperfRequests& requests) {
    for (const auto& [column, value] :
         {std::pair{"latency_ms", millisecondsOf(metrics["request_latency"])},
          {"ttft_ms", millisecondsOf(metrics[metrics.has("ttft") ? "ttft" : "time_to_first_token"])},
          {"itl_ms", millisecondsOf(metrics["inter_token_latency"])},
          {"tok_s_user", metrics["output_token_throughput_per_user"]["value"].number()},
          {"isl", metrics["input_sequence_length"]["value"].number()},
          {"osl", metrics["output_sequence_length"]["value"].number()}}) {
        if (std::isfinite(value)) {
            requests.samples[column].push_back(value);
        }
    }
}

} // namespace

AiperfRequests readAiperfRequests(const Input& records, Problems& problems) {
    AiperfRequests requests;
    double firstStartMs = unknown;
    double lastEndMs = unknown;
    forEachJsonRecord(records, problems, [&](std::string_view text, std::size_t /*line*/) {
        const Json record = Json::parse(text, {"inter_chunk_latency"});
        const Json& about = record["metadata"];
        const double latencyMs = millisecondsOf(record["metrics"]["request_latency"]);
        if (about["benchmark_phase"].text() == "warmup" || about["credit_phase"].text() == "warmup") {
            ++requests.warmUps;
        } else if (!record["error"].children().empty() || record["error"].value().known()) {
            ++requests.errors;
        } else if (!std::isfinite(latencyMs)) {
            throw Error("the request has neither a latency nor an error");
        } else {
            addSamples(record["metrics"], requests);
            // As a double, a time since 1970 is good to 256 ns, which no run is short enough to show.
            const double startMs = knownOr(about["request_start_ns"].number(), about["timestamp_ns"].number()) / 1e6;
            firstStartMs = std::fmin(firstStartMs, startMs);
            lastEndMs = std::fmax(lastEndMs, startMs + latencyMs);
        }
    });
    requests.seconds = (lastEndMs - firstStartMs) / 1000;
    return requests;
}

Samples samplesInRecords(File records, double requests, double meanLatencyMs) {
    struct Cache {
        std::once_flag once;
        AiperfRequests read;
    };
    return [=, file = std::move(records), cache = std::make_shared<Cache>()](Row /*row*/, std::string_view column) {
        std::call_once(cache->once, [&] {
            try {
                Problems ignored;
                cache->read = readAiperfRequests(Input(file, {}, {}), ignored);
            } catch (const Error&) {
                return; // The summary's own quartiles serve instead.
            }
            const Distribution latencies(cache->read.samples["latency_ms"]);
            // A CSV summary has two decimals.
            const bool sameRun =
                static_cast<double>(latencies.count()) == requests && std::abs(latencies.mean() - meanLatencyMs) < 0.01;
            if (!sameRun) {
                cache->read = {};
            }
        });
        const auto found = cache->read.samples.find(column);
        return found == cache->read.samples.end() ? std::vector<double>() : found->second;
    };
}

} // namespace ringside
