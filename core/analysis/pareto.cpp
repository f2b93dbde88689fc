#include "core/analysis/metrics.h"
#include "core/analysis/views.h"
#include "core/data/groups.h"
#include "core/data/statistics.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

const Names configuration{"series", "label", "deployment", "workload",    "tool",        "model",
                          "isl",    "osl",   "gpus",       "concurrency", "request_rate"};
const Names usualMetrics{"output_tok_s", "tok_s_user", "tok_s_gpu",  "req_s", "req_s_gpu",
                         "ttft_ms",      "itl_ms",     "latency_ms", "errors"};

Names sliceColumns(const Subject& /*subject*/, const ViewSpec& spec) {
    return spec.by.empty() ? Names{"model"} : Names{};
}

/// A point is beaten by one that is at least as good on both axes and better on one, so equal points both stay.
Column frontierWithin(const ViewResult& result, const Names& rivals) {
    const Table& table = result.table;
    const Metric x = metricOf(result.x);
    const Metric y = metricOf(result.y);
    std::vector<std::pair<double, double>> merits;
    merits.reserve(table.rowCount());
    for (Row row = 0; row < table.rowCount(); ++row) {
        merits.emplace_back(x.merit(table[result.x].number(row)), y.merit(table[result.y].number(row)));
    }

    std::vector<Value> onFrontier(table.rowCount());
    for (const RowSpan group : Groups(table, rivals)) {
        Rows points;
        std::ranges::copy_if(group, std::back_inserter(points),
                             [&](Row row) { return isKnown(merits[row].first) && isKnown(merits[row].second); });
        std::ranges::sort(points, std::greater(), [&](Row row) { return merits[row]; });
        std::pair corner{unknown, -std::numeric_limits<double>::infinity()};
        for (const Row row : points) {
            if (merits[row].second > corner.second) {
                corner = merits[row];
            }
            onFrontier[row] = merits[row] == corner;
        }
    }
    return computeColumn(table.rowCount(), [&](Row row) { return onFrontier[row]; });
}

void chooseAxes(const Table& runs, RowSpan ok, const ViewSpec& spec, ViewResult& result) {
    result.x = spec.x.empty() ? "tok_s_user" : spec.x;
    result.y = spec.y.empty() ? "tok_s_gpu" : spec.y;
    const std::size_t uncounted = Filter::equal("gpus", {}).apply(runs, ok).size();
    if (uncounted > 0 && spec.y.empty()) {
        result.y = "output_tok_s";
        result.notes.push_back(
            fmt::format("The GPU count of {} is unknown, so all show total throughput; supply it with --set gpus=N.",
                        countOf(uncounted, "run")));
    } else if (!Filter::equal("gpus_from", "telemetry").apply(runs, ok).empty()) {
        result.notes.emplace_back(
            "GPU counts from telemetry are of the GPUs monitored, which may be more than those serving.");
    }
}

/// The two definitions of the rate differ by tens of percent, so one figure never mixes them.
Table withOneUserRate(Table runs, RowSpan ok, Names& notes) {
    if (Filter::equal("tok_s_user_from", "itl_ms").apply(runs, ok).empty()) {
        return runs;
    }
    notes.emplace_back("Tokens/s/user is 1000 / the time per output token, since not every run reports a rate.");
    runs.set("tok_s_user", Column::derived(runs.rowCount(), [tokenMs = runs["itl_ms"]](std::size_t row) {
                 return 1000 / tokenMs.number(row);
             }));
    return runs;
}

/// Runs that are far apart are more likely two deployments than repeats of one.
std::string poolingNote(const Table& runs, const Groups& repeats) {
    const std::string note = "Repeated runs are pooled by their median";
    const auto throughputOf = [&runs](Row row) { return knownOr(runs["output_tok_s"].number(row), 0); };
    for (const RowSpan rows : repeats) {
        const auto [slowest, fastest] = std::ranges::minmax(rows, {}, throughputOf);
        if (throughputOf(fastest) > 1.25 * throughputOf(slowest)) {
            const Names files = distinguishingNames(
                {std::string(runs["source"].text(slowest)), std::string(runs["source"].text(fastest))});
            return fmt::format("{}, though {} differ by over 25 %; --set 'GLOB:series=NAME' keeps them apart.", note,
                               join(files, " and "));
        }
    }
    return note + ".";
}

Table poolRepeats(const Table& runs, RowSpan ok, const Names& identity, const Names& metrics, Names& notes) {
    const Groups repeats(runs, ok, identity);
    if (repeats.size() < ok.size()) {
        notes.push_back(poolingNote(runs, repeats));
    }
    Table pooled = runs.select(identity).take(repeats.firstRows());
    for (const std::string& metric : without(metrics, identity)) {
        pooled.set(metric, computeColumn(repeats.size(), [&](Row row) {
                       return Distribution(runs[metric].knownNumbers(repeats[row])).median();
                   }));
    }
    pooled.set("repeats", computeColumn(repeats.size(), [&](Row row) { return repeats[row].size(); }));
    pooled.set("source", runs["source"].take(repeats.firstRows()));
    return pooled;
}

void noteWhatIsNotDrawn(const Subject& subject, ViewResult& result) {
    const Rows failed = Filter::parse("status!=ok").apply(subject.table, subject.rows);
    if (!failed.empty()) {
        result.notes.push_back(
            fmt::format("{} left out ({}{}).", countOf(failed.size(), "failed run"),
                        describeRow(subject, subject.table, failed.front(), {"deployment", "concurrency", "reason"}),
                        failed.size() > 1 ? ", …" : ""));
    }
    if (const std::size_t unplaced =
            Filter::equal("on_frontier", {}).apply(result.table, result.table.allRows()).size();
        unplaced > 0) {
        result.notes.push_back(
            fmt::format("{} with no {} or no {} left out.", countOf(unplaced, "configuration"), result.x, result.y));
    }
}

std::string findingOf(const Subject& subject, const ViewResult& result) {
    const Table& table = result.table;
    const Rows drawn = Filter::parse("on_frontier!=").apply(table, table.allRows());
    if (drawn.empty()) {
        return "No run has both metrics.";
    }
    const Rows leading = Filter::equal("on_overall_frontier", true).apply(table, drawn);
    if (table[result.series].distinct(drawn).size() > 1) {
        const Groups bySeries(table, leading, {result.series});
        const RowSpan most = std::ranges::max(bySeries, {}, &RowSpan::size);
        return fmt::format("Of {}, {} cannot be beaten on both axes; {} has {} of those.",
                           countOf(drawn.size(), "configuration"), leading.size(),
                           table[result.series].text(most.front()), most.size());
    }
    const Metric y = metricOf(result.y);
    const Row peak = std::ranges::max(drawn, {}, [&](Row row) { return y.merit(table[result.y].number(row)); });
    return fmt::format("Over {}, the peak is {} {}, at {} {} ({}).", countOf(drawn.size(), "configuration"),
                       formatRounded(table[result.y].number(peak)), y.unit, formatRounded(table[result.x].number(peak)),
                       metricOf(result.x).unit, describeRow(subject, table, peak, {"workload", "concurrency"}));
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Pareto frontier", .series = spec.by.empty() ? "label" : "series"};
    const Rows ok = subject.okRows();
    chooseAxes(subject.table, ok, spec, result);
    const Table runs = withOneUserRate(subject.table, ok, result.notes);
    result.table = poolRepeats(runs, ok, unionOf(configuration, spec.by), unionOf(usualMetrics, {result.x, result.y}),
                               result.notes);

    Table& table = result.table;
    if (!spec.by.empty()) {
        table.set("series",
                  computeColumn(table.rowCount(), [&](Row row) { return describeRow(subject, table, row, spec.by); }));
    }
    const Names series = spec.by.empty() ? Names{"series", "workload"} : Names{"series"};
    // Workloads share a panel only where the user has asked for a series that spans them.
    if (Groups(table, series).size() == Groups(table, {"series", "workload"}).size()) {
        result.panel = "workload";
    }
    table.set("on_frontier", frontierWithin(result, series));
    table.set("on_overall_frontier", frontierWithin(result, without({result.panel}, {""})));

    noteWhatIsNotDrawn(subject, result);
    result.finding = findingOf(subject, result);
    return result;
}

} // namespace

View paretoView() {
    return {.name = "pareto",
            .tabTitle = "Pareto",
            .kind = Kind::Serving,
            .takesAxes = true,
            .takesBy = true,
            .sliceColumns = sliceColumns,
            .analyse = analyse};
}

} // namespace ringside
