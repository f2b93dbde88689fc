#include "core/analysis/metrics.h"
#include "core/analysis/training_runs.h"
#include "core/analysis/views.h"
#include "core/data/error.h"
#include "core/data/groups.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names sliceColumns(const Subject& subject, const ViewSpec& spec) {
    return without(trainingSliceColumns(subject, spec), spec.by);
}

Column placesOf(const Table& runs, const Names& slices, const std::string& column) {
    const Metric metric = metricOf(column);
    const Column& values = runs[column];
    std::vector<double> places(runs.rowCount(), unknown);
    const Rows ranked =
        Filter::parse(column + "!=").apply(runs, Filter::parse("status=ok").apply(runs, runs.allRows()));
    for (const RowSpan slice : Groups(runs, ranked, slices)) {
        std::vector<std::pair<double, Row>> order;
        order.reserve(slice.size());
        for (const Row row : slice) {
            order.emplace_back(metric.merit(values.number(row)), row);
        }
        std::ranges::sort(order, std::greater());
        for (std::size_t at = 0; at < order.size(); ++at) {
            const bool level = at > 0 && order[at].first == order[at - 1].first;
            places[order[at].second] = level ? places[order[at - 1].second] : static_cast<double>(at + 1);
        }
    }
    return computeColumn(runs.rowCount(), [&](Row row) { return places[row]; });
}

Names usualAxes(const Table& runs, RowSpan ranked, const ViewSpec& spec) {
    Names axes;
    std::ranges::copy_if(spec.by, std::back_inserter(axes),
                         [&](const std::string& column) { return runs[column].distinct(ranked).size() > 1; });
    for (const char* column : {"dp", "tp", "pp", "cp", "mbs", "gradacc", "zero_stage", "seq_len"}) {
        const bool always = isOneOf(column, Spellings{"dp", "tp", "pp", "mbs", "gradacc"});
        if (runs[column].distinct(ranked).size() >= (always ? 1U : 2U)) {
            addOnce(axes, column);
        }
    }
    return axes;
}

/// The other columns in which the runs differ, but for text that is nearly each run's own.
Names possibleAxes(const Table& runs, RowSpan ranked, const Names& settled) {
    constexpr std::size_t mostTexts = 12;
    Names axes;
    for (const std::string& column :
         without(runs.names(), unionOf(settled, {"source", "status", "reason", "place", "warning"}))) {
        const std::vector<Value> values = runs[column].distinct(ranked);
        if (values.size() > 1 && !contains(column, ",") && (values.back().isNumber() || values.size() <= mostTexts)) {
            axes.push_back(column);
        }
    }
    return axes;
}

void chooseAxes(const Table& runs, RowSpan ranked, const ViewSpec& spec, ViewResult& result) {
    const Names usual = usualAxes(runs, ranked, spec);
    const Names asked = unionOf({}, without(split(spec.option("axes"), ','), {""}));
    for (const std::string& column : asked.empty() ? usual : asked) {
        if (column != result.y && !runs[column].distinct(ranked).empty()) {
            result.axes.push_back(column);
        }
    }
    result.spareAxes = without(unionOf(usual, possibleAxes(runs, ranked, unionOf(usual, {result.y}))),
                               unionOf(result.axes, {result.y}));
    result.identity = unionOf(usual, {result.y});
}

Table bestOf(const ViewResult& result, Rows brushed, const Names& settings) {
    constexpr std::ptrdiff_t mostListed = 5;
    const Table& runs = result.table;
    const auto listed = std::min(std::ssize(brushed), mostListed);
    std::ranges::partial_sort(brushed, brushed.begin() + listed, {},
                              [&places = runs["place"]](Row row) { return std::pair(places.number(row), row); });
    brushed.resize(listed);
    Table best(brushed.size());
    for (const std::string& column : unionOf(unionOf({"place"}, settings), {result.y, "mfu", "memory_gib"})) {
        if (!runs[column].distinct(brushed).empty()) {
            best.set(column == result.y ? metricOf(column).unit : column, computeColumn(brushed.size(), [&](Row row) {
                         const Value value = runs[column].at(brushed[row]);
                         return value.isNumber() ? formatRounded(value.number()) : value.text();
                     }));
        }
    }
    return best;
}

std::vector<Choice> choicesOf(const Subject& subject, const ViewSpec& spec, const std::string& metric) {
    Choice ranking{"y", "Ranked by", {}, metric};
    for (const char* column : {"tok_s_gpu", "throughput", "tflops_gpu", "mfu", "step_ms", "memory_gib"}) {
        if (!subject.table[column].knownNumbers(subject.rows).empty()) {
            ranking.values.emplace_back(column, metricOf(column).name);
        }
    }
    return {ranking,
            {"by",
             "Models and scales",
             {{"", "apart"}, {"model,gpus,nodes,global_batch,global_batch_tokens", "together"}},
             join(spec.by, ",")},
            {"failed",
             "Failed runs",
             {{"hide", "hidden"}, {"grey", "grey"}},
             spec.option("failed") == "grey" ? "grey" : "hide"}};
}

/// `extra` gets `brushed`, for each run.
ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    if (!spec.x.empty()) {
        throw Error("parallel takes only --y, the metric that ranks and colours the runs");
    }
    ViewResult result{
        .table = subject.table.take(subject.rows), .title = "Parallelism layouts", .y = trainingMetric(subject, spec)};
    Table& runs = result.table;
    runs.set("place", placesOf(runs, sliceColumns(subject, spec), result.y));
    result.choices = choicesOf(subject, spec, result.y);

    const Rows ranked = Filter::parse("place>0").apply(runs, runs.allRows());
    chooseAxes(runs, ranked, spec, result);
    if (const std::size_t unranked = runs.rowCount() - ranked.size(); unranked > 0) {
        const std::size_t outOfMemory = Filter::equal("reason", "out of memory").apply(runs, runs.allRows()).size();
        result.notes.push_back(fmt::format(
            "{} without a result{} cannot be ranked{}.", countOf(unranked, "run"),
            outOfMemory > 0 ? fmt::format(" ({} out of memory)", formatRounded(static_cast<double>(outOfMemory))) : "",
            spec.option("failed") == "grey" ? "; grey lines stop short of the last axis" : " or drawn"));
    }
    const Rows inBrush = Subject{.table = runs, .rows = runs.allRows()}.passing(spec.brush);
    result.extra = Table(runs.rowCount());
    result.extra.set("brushed", computeColumn(runs.rowCount(), [&inBrush](Row row) {
                         return std::ranges::binary_search(inBrush, row);
                     }));
    const Rows brushed = Filter::parse("place>0").apply(runs, inBrush);
    // The inset is the key table.
    result.key = runs.take({});
    result.trivial = ranked.size() < 2;
    if (brushed.empty()) {
        result.finding = ranked.empty() ? "No run has a result." : "No selected run has a result.";
        return result;
    }
    const Names settings = usualAxes(runs, ranked, spec);
    const Row best = std::ranges::min(brushed, {}, [&places = runs["place"]](Row row) { return places.number(row); });
    result.inset = bestOf(result, brushed, settings);
    result.finding = fmt::format("The best of {} reaches {} {} with {}.",
                                 countOf(brushed.size(), spec.brush.empty() ? "run" : "selected run"),
                                 formatRounded(runs[result.y].number(best)), metricOf(result.y).unit,
                                 describeRow(subject, runs, best, settings));
    return result;
}

} // namespace

View parallelView() {
    return {.name = "parallel",
            .tabTitle = "Parallel coordinates",
            .kind = Kind::Training,
            .takesAxes = true,
            .takesBy = true,
            .sliceColumns = sliceColumns,
            .analyse = analyse};
}

} // namespace ringside
