#include "core/base/error.h"
#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "core/table/statistics/sorting.h"
#include "core/views/charts/parallel.h"
#include "core/views/common/metrics.h"
#include "core/views/common/places.h"
#include "core/views/common/pooling.h"
#include "core/views/training/runs.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names layoutsSliceColumns(const Subject& subject, const ViewSpec& spec) {
    return without(unionOf(trainingSliceColumns(subject, spec), circumstanceColumns(subject.table, subject.okRows())),
                   spec.by);
}

Names usualAxes(const Table& runs, const RowSet& ranked, const ViewSpec& spec) {
    Names axes;
    std::ranges::copy_if(spec.by, std::back_inserter(axes),
                         [&](const std::string& column) { return runs[column].distinct(ranked).size() > 1; });
    for (const char* column : {"dp", "tp", "pp", "cp", "mbs", "gradacc", "zero_stage", "seq_len"}) {
        const bool always = isOneOf(column, Spellings{"dp", "tp", "pp", "mbs", "gradacc"});
        if (runs[column].distinct(ranked).size() >= (always ? 1U : 2U)) {
            addOnce(axes, column);
        }
    }
    // Without these, two runs would look like one layout with two results.
    const Names alike = unionOf(axes, {"model", "gpus", "global_batch_tokens", "global_batch"});
    return unionOf(axes, separatingSettings(runs, ranked, alike,
                                            without(ownTrainingColumns(runs), circumstanceColumns(runs, ranked))));
}

void chooseAxes(const Table& runs, const RowSet& ranked, const ViewSpec& spec, ViewResult& result) {
    const Names usual = usualAxes(runs, ranked, spec);
    const Names asked = unionOf({}, without(split(spec.option("axes"), ','), {""}));
    for (const std::string& column : asked.empty() ? usual : asked) {
        if (column != result.y && (runs[column].hasNumber(ranked) || !runs[column].distinct(ranked).empty())) {
            result.axes.push_back(column);
        }
    }
    result.spareAxes = without(unionOf(usual, possibleAxes(runs, ranked, unionOf(usual, {result.y}))),
                               unionOf(result.axes, {result.y}));
    result.identity = unionOf(usual, {result.y});
}

/// The few with the best places, in order.
Rows leadersOf(const Table& runs, const RowSet& brushed) {
    constexpr std::size_t mostListed = 5;
    const std::vector<double> places = runs["place"].numbers(runs.allRows());
    Rows leaders(std::min(brushed.size(), mostListed));
    const auto placeOf = [&places](Row row) { return std::pair(places[row], row); };
    std::ranges::partial_sort_copy(brushed, leaders, {}, placeOf, placeOf);
    return leaders;
}

/// The degrees of parallelism are best known by their initials.
std::string headingOf(const std::string& column) {
    const std::map<std::string, std::string> shorter{{"mbs", "micro-batch"}, {"gradacc", "accumulation"},
                                                     {"zero_stage", "ZeRO"}, {"seq_len", "sequence"},
                                                     {"mfu", "MFU (%)"},     {"memory_gib", "memory (GiB)"}};
    return shorter.contains(column) ? shorter.at(column) : column;
}

std::string describeLayout(const Subject& subject, const Table& runs, Row run, const Names& settings) {
    Names parts;
    for (const std::string& column : settings) {
        const std::string part = describeRow(subject, runs, run, {column});
        parts.push_back(part.starts_with(column + " ") ? headingOf(column) + part.substr(column.size()) : part);
    }
    return join(parts, " · ");
}

Table bestOf(const ViewResult& result, RowSpan leaders, const Names& settings) {
    const Table& runs = result.table;
    Table best(leaders.size());
    for (const std::string& column : unionOf(unionOf({"place"}, settings), {result.y, "mfu", "memory_gib"})) {
        if (!runs[column].distinct(leaders).empty()) {
            best.set(column == result.y ? metricOf(column).unit : headingOf(column),
                     computeColumn(leaders.size(), [&](Row row) {
                         const Value value = runs[column].at(leaders[row]);
                         return value.isNumber() ? formatRounded(value.number()) : value.text();
                     }));
        }
    }
    return best;
}

void offerMetrics(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
    for (const char* column : {"tok_s_gpu", "throughput", "tflops_gpu", "mfu", "step_ms", "memory_gib"}) {
        if (subject.table[column].hasNumber(subject.rows)) {
            choice.values.emplace_back(column, metricOf(column).title);
        }
    }
}

ViewResult analyseLayouts(const Subject& subject, const ViewSpec& spec) {
    if (!spec.x.empty()) {
        throw Error("parallel takes only a y, the metric that ranks and colours the runs");
    }
    ViewResult result{
        .table = subject.table.take(subject.rows), .title = "Parallelism layouts", .y = trainingMetric(subject, spec)};
    Table& runs = result.table;
    runs.set("place", placesOf(runs, Filter::parse("status=ok").narrow(runs, runs.everyRow()),
                               layoutsSliceColumns(subject, spec), metricOf(result.y)));
    result.fields[result.y] = metricOf(result.y);
    result.keptApartBy = circumstanceColumns(
        subject.table, Filter::equal("status", status::ok).narrow(subject.table, subject.table.everyRow()));

    const RowSet ranked = Filter::parse("place>0").narrow(runs, runs.everyRow());
    chooseAxes(runs, ranked, spec, result);
    if (const std::size_t unranked = runs.rowCount() - ranked.size(); unranked > 0) {
        const std::size_t outOfMemory = Filter::equal("reason", "out of memory").narrow(runs, runs.everyRow()).size();
        result.notes.emplace_back(fmt::format(
            "{} without a result{} cannot be ranked{}.", countOf(unranked, "run"),
            outOfMemory > 0 ? fmt::format(" ({} out of memory)", formatRounded(static_cast<double>(outOfMemory))) : "",
            spec.option("failed") == "grey" ? "; grey lines stop short of the last axis" : " or drawn"));
    }
    const RowSet brushed = passingRows(runs, ranked, spec.brush);
    // The inset is the key table.
    result.key = runs.take({});
    result.trivial = ranked.size() < 2;
    if (brushed.empty()) {
        result.finding = ranked.empty() ? "No run has a result." : "No selected run has a result.";
        return result;
    }
    const Names settings = usualAxes(runs, ranked, spec);
    const Rows leaders = leadersOf(runs, brushed);
    const Row best = leaders.front();
    result.inset = bestOf(result, leaders, settings);
    result.finding = fmt::format("The best of {} reaches {} {} with {}.",
                                 countOf(brushed.size(), spec.brush.empty() ? "run" : "selected run"),
                                 formatRounded(runs[result.y].number(best)), metricOf(result.y).unit,
                                 describeLayout(subject, runs, best, settings));
    if (const std::size_t unranked = runs.rowCount() - ranked.size(); unranked > 0) {
        result.caveat = fmt::format("Another {} had no result.", countOf(unranked, "run"));
    }
    return result;
}

} // namespace

View parallelView() {
    return {.name = "parallel",
            .shortTitle = "Parallel coordinates",
            .kind = Kind::Training,

            .options = {axisOption("y", "Ranked by", offerMetrics),
                        byOption("Models and scales",
                                 {{"", "apart"}, {"model,gpus,nodes,global_batch,global_batch_tokens", "together"}}),
                        {"failed",
                         "Failed runs",
                         "Whether runs without a result are drawn",
                         Option::Type::OneOf,
                         {{"hide", "hidden"}, {"grey", "grey"}}},
                        mergeOption(),
                        axesOption(),
                        invertOption()},
            .sliceColumns = layoutsSliceColumns,
            .analyse = analyseLayouts,
            .draw = parallelChart,
            .takesBrush = true};
}

} // namespace ringside
