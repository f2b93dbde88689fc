#include "core/views/common/comparison.h"
#include "core/views/serving/frontier.h"
#include "core/views/serving/points.h"
#include "core/views/serving/series.h"
#include "core/views/views.h"

namespace ringside {
namespace {

Names sliceColumns(const Subject& /*subject*/, const ViewSpec& spec) {
    return without({"model"}, spec.by);
}

/// Named by their paths within each side, since the whole paths would name them by what tells the sides apart.
Column deploymentsOf(const Subject& subject, const Column& files) {
    std::vector<Table> tables;
    for (const auto& dataset : subject.datasets) {
        tables.push_back(dataset->table);
    }
    Table runs = Table::concat(tables);
    runs.set("source",
             computeColumn(runs.rowCount(), [&files](Row row) { return "/runs/" + files.at(row).toString(); }));
    nameSeries(runs, Column::constant({}, runs.rowCount()));
    return runs["label"];
}

/// `extra` gets `baseline_x` and `baseline_on_frontier`, and the same of the candidate.
void placeOnFrontiers(Comparison& comparison, ViewResult& result) {
    for (const auto& [side, rows] : {std::pair{"baseline", &Pair::baseline}, {"candidate", &Pair::candidate}}) {
        Table points = result.table.select({"label", "workload"});
        points.set(result.x, computeColumn(points.rowCount(), [&, ofSide = rows](Row row) {
                       return comparison.readRows(comparison.pairs()[row].*ofSide, result.x).value;
                   }));
        points.set(result.y, result.table[side]);
        result.extra.set(side + std::string("_x"), points[result.x]);
        result.extra.set(side + std::string("_on_frontier"),
                         frontierWithin(points, result.x, result.y, {"label", "workload"}));
    }
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Frontiers beside the baseline",
                      .x = spec.x.empty() ? "tok_s_user" : spec.x,
                      .series = "label",
                      .panel = "workload",
                      .identity = {"workload", "concurrency", "request_rate"}};
    result.y = spec.y.empty() ? throughputColumn(subject, result) : spec.y;
    result.choices = {metricChoice(subject, "x", "Across", result.x), metricChoice(subject, "y", "Compared", result.y),
                      statisticChoice(subject, spec)};
    Table sided = withOneUserRate(withSides(subject), subject.okRows(), result.notes);
    sided.set("series", deploymentsOf(subject, sided["file"]));
    Comparison comparison(
        subject, spec, sided, subject.rows,
        {{"workload", "model", "isl", "osl"}, {"concurrency", "request_rate"}, {"series", "gpus", "tool"}});
    const auto read = [&](const Pair& pair) {
        return std::pair(comparison.readRows(pair.baseline, result.y), comparison.readRows(pair.candidate, result.y));
    };
    comparison.tabulate(read, metricOf(result.y, spec.stat), {"series"}, result);
    placeOnFrontiers(comparison, result);
    const bool oneWorkload = result.table["workload"].distinct(result.table.allRows()).size() < 2;
    comparison.conclude(without(result.identity, {oneWorkload ? "workload" : ""}), "change_pct", result);
    return result;
}

} // namespace

View servingComparisonView() {
    return comparisonView(Kind::Serving, "Shifted frontiers", sliceColumns, analyse);
}

} // namespace ringside
