#include "core/analysis/metrics.h"
#include "core/analysis/views.h"
#include "core/data/error.h"
#include "core/data/groups.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// The best measure of speed that the runs have.
std::string metricColumn(const Subject& subject, const ViewSpec& spec) {
    if (!spec.y.empty()) {
        return spec.y;
    }
    for (const char* column : {"tok_s_gpu", "tflops_gpu", "mfu", "step_ms"}) {
        if (!subject.table[column].knownNumbers(subject.rows).empty()) {
            return column;
        }
    }
    return "tok_s_gpu";
}

Names sliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    Names columns{"model", "gpus", "global_batch_tokens"};
    // Where the scale or the batch is not known, the nearest thing to it keeps runs apart.
    for (const auto& [column, standIn] : {std::pair{"gpus", "nodes"}, {"global_batch_tokens", "global_batch"}}) {
        if (subject.table[column].knownNumbers(subject.rows).size() < subject.rows.size()) {
            columns.emplace_back(standIn);
        }
    }
    return columns;
}

Column placesOf(const Table& runs, const Names& slices, const std::string& column) {
    const Metric metric = metricOf(column);
    const Column& values = runs[column];
    std::vector<double> places(runs.rowCount(), unknown);
    const Rows ranked =
        Filter::parse(column + "!=").apply(runs, Filter::parse("status=ok").apply(runs, runs.allRows()));
    for (const RowSpan slice : Groups(runs, ranked, slices)) {
        Rows order(slice.begin(), slice.end());
        std::ranges::stable_sort(order, std::greater(), [&](Row row) { return metric.merit(values.number(row)); });
        for (std::size_t at = 0; at < order.size(); ++at) {
            const bool level = at > 0 && values.number(order[at]) == values.number(order[at - 1]);
            places[order[at]] = level ? places[order[at - 1]] : static_cast<double>(at + 1);
        }
    }
    return computeColumn(runs.rowCount(), [&](Row row) { return places[row]; });
}

Names axesOf(const Table& runs, RowSpan ranked) {
    Names axes;
    for (const char* column : {"dp", "tp", "pp", "cp", "mbs", "gradacc", "zero_stage", "seq_len"}) {
        const bool always = isOneOf(column, Spellings{"dp", "tp", "pp", "mbs", "gradacc"});
        if (runs[column].distinct(ranked).size() >= (always ? 1U : 2U)) {
            axes.emplace_back(column);
        }
    }
    return axes;
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    if (!spec.x.empty()) {
        throw Error("parallel takes only --y, the metric that ranks and colours the runs");
    }
    ViewResult result{
        .table = subject.table.take(subject.rows), .title = "Parallelism layouts", .y = metricColumn(subject, spec)};
    Table& runs = result.table;
    runs.set("place", placesOf(runs, sliceColumns(subject, spec), result.y));

    const Rows ranked = Filter::parse("place>0").apply(runs, runs.allRows());
    result.axes = axesOf(runs, ranked);
    if (const std::size_t unranked = runs.rowCount() - ranked.size(); unranked > 0) {
        const std::size_t outOfMemory = Filter::equal("reason", "out of memory").apply(runs, runs.allRows()).size();
        result.notes.push_back(fmt::format(
            "{} without a result{} cannot be ranked or drawn.", countOf(unranked, "run"),
            outOfMemory > 0 ? fmt::format(" ({} out of memory)", formatRounded(static_cast<double>(outOfMemory)))
                            : ""));
    }
    if (ranked.empty()) {
        result.finding = "No run has a result.";
        return result;
    }
    const Row best = Filter::equal("place", 1).apply(runs, ranked).front();
    result.finding = fmt::format("The best of {} reaches {} {} with {}.", countOf(ranked.size(), "run"),
                                 formatRounded(runs[result.y].number(best)), metricOf(result.y).unit,
                                 describeRow(subject, runs, best, result.axes));
    return result;
}

} // namespace

View parallelView() {
    return {.name = "parallel",
            .tabTitle = "Parallel coordinates",
            .kind = Kind::Training,
            .takesAxes = true,
            .sliceColumns = sliceColumns,
            .analyse = analyse};
}

} // namespace ringside
