#include "core/analysis/metrics.h"

#include "core/data/error.h"
#include "core/data/numbers.h"

namespace ringside {
namespace {

struct KnownMetric {
    std::string column;
    Metric metric;
    /// Measured per request, so a file has statistics of it.
    bool distributed = false;
};

const std::vector<KnownMetric>& knownMetrics() {
    static const std::vector<KnownMetric> metrics{
        {"tok_s_user", {"Output speed per user", "tokens/s/user", true}, true},
        {"tok_s_gpu", {"Throughput per GPU", "tokens/s/GPU", true}},
        {"output_tok_s", {"Total output throughput", "tokens/s", true}},
        {"req_s", {"Request throughput", "requests/s", true}},
        {"req_s_gpu", {"Request throughput per GPU", "requests/s/GPU", true}},
        {"ttft_ms", {"Time to first token", "ms", false}, true},
        {"itl_ms", {"Time per output token", "ms", false}, true},
        {"latency_ms", {"Request latency", "ms", false}, true},
        {"chunk_gap_ms", {"Gap between chunks", "ms", false}, true},
        {"throughput", {"Throughput", "tokens/s", true}},
        {"tflops_gpu", {"Compute per GPU", "TFLOP/s/GPU", true}},
        {"mfu", {"Model FLOPs utilisation", "% MFU", true}},
        {"step_ms", {"Step time", "ms", false}},
        {"memory_gib", {"Memory", "GiB", false}},
        {"time_us", {"Latency", "µs", false}},
        {"algbw_gbs", {"Algorithm bandwidth", "GB/s", true}},
        {"busbw_gbs", {"Bus bandwidth", "GB/s", true}},
    };
    return metrics;
}

double percentileOf(std::string_view stat) {
    const double percent = stat.starts_with('p') ? parseNumber(stat.substr(1)) : unknown;
    return percent > 0 && percent < 100 ? percent : unknown;
}

bool isStatistic(std::string_view stat) {
    return stat == "avg" || isKnown(percentileOf(stat));
}

std::string statisticFor(const Metric& metric, std::string_view stat) {
    return metric.higherIsBetter && stat != "avg" ? fmt::format("p{:g}", 100 - percentileOf(stat)) : std::string(stat);
}

Names statisticsOf(const Table& serving) {
    Names statistics{"avg"};
    for (const std::string& column : serving.names()) {
        if (const std::string suffix = column.substr(column.rfind('_') + 1); isStatistic(suffix)) {
            addOnce(statistics, suffix);
        }
    }
    return statistics;
}

Metric withStatistic(Metric metric, std::string_view stat) {
    metric.name += stat == "avg" ? ", mean" : fmt::format(", {}", stat);
    return metric;
}

} // namespace

Metric metricOf(std::string_view column, std::string_view stat) {
    const std::string_view stem = column.substr(0, column.rfind('_'));
    const std::string_view suffix = column.substr(std::min(stem.size() + 1, column.size()));
    Names columns;
    for (const KnownMetric& known : knownMetrics()) {
        if (known.column == column) {
            return known.distributed ? withStatistic(known.metric, statisticFor(known.metric, stat)) : known.metric;
        }
        if (known.distributed && known.column == stem && (isStatistic(suffix) || suffix == "min" || suffix == "max")) {
            return withStatistic(known.metric, suffix);
        }
        columns.push_back(known.column);
    }
    throw Error("{} is not a metric; the metrics are: {}", excerpt(column), join(columns, ", "));
}

Names fillStatistic(Table& serving, const std::string& stat) {
    if (!isStatistic(stat)) {
        throw Error("--stat takes avg or a percentile such as p50 or p99, not {}", excerpt(stat));
    }
    Names notes;
    Names absent;
    for (const KnownMetric& known : knownMetrics()) {
        if (!known.distributed || stat == "avg" || !serving.has(known.column)) {
            continue;
        }
        const std::string column = known.column + "_" + statisticFor(known.metric, stat);
        serving.set(known.column, serving.has(column) ? serving[column] : Column::constant({}, serving.rowCount()));
        if (!serving.has(column)) {
            absent.push_back(column);
        }
    }
    if (!absent.empty()) {
        notes.push_back(fmt::format("No file has {}; the statistics are: {}.", join(absent, ", "),
                                    join(statisticsOf(serving), ", ")));
    }

    const Column reported = serving["tok_s_user"];
    const Column tokenMs = serving["itl_ms"];
    serving.set("tok_s_user", computeColumn(reported.size(), [&](Row row) {
                    return knownOr(reported.number(row), 1000 / tokenMs.number(row));
                }));
    serving.set("tok_s_user_from", computeColumn(reported.size(), [&](Row row) {
                    if (isKnown(reported.number(row))) {
                        return "tool";
                    }
                    return tokenMs.number(row) > 0 ? "itl_ms" : "";
                }));
    return notes;
}

} // namespace ringside
