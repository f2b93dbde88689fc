#include "core/formats/serving/aiperf_requests.h"

#include "core/base/error.h"
#include "core/formats/time_units.h"
#include "core/io/text/json_records.h"
#include "core/table/statistics/distribution.h"

namespace ringside {
namespace {

double millisecondsOf(const Json& metric) {
    return metric["value"].number() * (microsecondsPer(metric["unit"].text()) / 1000);
}

void addRequest(const Value& startNs, const Json& metrics, TableBuilder& requests) {
    requests.addRow(
        startNs, millisecondsOf(metrics["request_latency"]),
        millisecondsOf(metrics[metrics.has("ttft") ? "ttft" : "time_to_first_token"]),
        millisecondsOf(metrics["inter_token_latency"]), metrics["output_token_throughput_per_user"]["value"].number(),
        metrics["input_sequence_length"]["value"].number(), metrics["output_sequence_length"]["value"].number());
}

} // namespace

AiperfRequests readAiperfRequests(const Input& records, Problems& problems) {
    AiperfRequests requests;
    TableBuilder finished(split("start_ns latency_ms ttft_ms itl_ms tok_s_user isl osl", ' '));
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
            const Json& startNs =
                about[isKnown(about["request_start_ns"].number()) ? "request_start_ns" : "timestamp_ns"];
            addRequest(startNs.value(), record["metrics"], finished);
            // As a double, a time since 1970 is good to 256 ns, which no run is short enough to show.
            const double startMs = startNs.number() / 1e6;
            firstStartMs = std::fmin(firstStartMs, startMs);
            lastEndMs = std::fmax(lastEndMs, startMs + latencyMs);
        }
    });
    requests.table = finished.finish();
    requests.seconds = (lastEndMs - firstStartMs) / 1000;
    return requests;
}

LazyTable requestsInRecords(File records, double requests, double meanLatencyMs) {
    return LazyTable([=, file = std::move(records)] {
        AiperfRequests read;
        try {
            Problems ignored;
            read = readAiperfRequests(Input(file, {}, {}), ignored);
        } catch (const Error&) {
            return Table(); // The summary's own quartiles serve instead.
        }
        const Distribution latencies(read.samplesOf("latency_ms"));
        // A CSV summary has two decimals.
        const bool sameRun =
            static_cast<double>(latencies.count()) == requests && std::abs(latencies.mean() - meanLatencyMs) < 0.01;
        read.table.fill(parentRowColumn, 0);
        return sameRun ? read.table : Table();
    });
}

} // namespace ringside
