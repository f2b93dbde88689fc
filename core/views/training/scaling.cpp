// The best layout of each model at each GPU count, and how much of its speed per GPU it keeps.

#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/groups.h"
#include "core/views/charts/series_looks.h"
#include "core/views/slices.h"
#include "core/views/training/runs.h"
#include "core/views/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ringside {
namespace {

const Names layoutColumns = split("nodes dp tp pp cp mbs gradacc zero_stage seq_len global_batch_tokens", ' ');

/// The columns in which the runs of one curve agree.
Names scaledAlike(const Subject& subject) {
    const bool lengthsDiffer = subject.table["seq_len"].distinct(subject.rows).size() > 1;
    return unionOf(without({"model", lengthsDiffer ? "seq_len" : ""}, {""}),
                   circumstanceColumns(subject.table, subject.okRows()));
}

Names scalingSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {};
}

/// Of the measures that stay level where a job scales perfectly, the first that the runs have.
std::string speedPerGpu(const Subject& subject) {
    for (const char* column : {"tok_s_gpu", "tflops_gpu", "mfu"}) {
        if (subject.table[column].hasNumber(subject.okRows())) {
            return column;
        }
    }
    return "tok_s_gpu";
}

std::string scalingFinding(const Subject& subject, const ViewResult& result) {
    const Table& table = result.table;
    const Groups curves(table, {result.series});
    Rows ends;
    for (const RowSpan curve : curves) {
        if (curve.size() > 1) {
            ends.push_back(curve.back());
        }
    }
    if (ends.empty()) {
        return "No model has results at two GPU counts.";
    }
    const auto describe = [&](Row end) {
        return fmt::format("{} keeps {} of its speed per GPU from {} to {} GPUs", table[result.series].text(end),
                           formatPercent(table["efficiency_pct"].number(end)),
                           formatRounded(table["base_gpus"].number(end)), formatRounded(table["gpus"].number(end)));
    };
    const auto [worst, best] =
        std::ranges::minmax(ends, {}, [&table](Row end) { return table["efficiency_pct"].number(end); });
    return ends.size() == 1 ? fmt::format("{}, with {}.", describe(best),
                                          describeRow(subject, table, best, {"dp", "tp", "pp", "mbs", "gradacc"}))
                            : fmt::format("At best, {}; at worst, {}.", describe(best), describe(worst));
}

ViewResult analyseScaling(const Subject& subject, const ViewSpec& /*spec*/) {
    const Table& runs = subject.table;
    ViewResult result{
        .title = "Scaling of the best layouts", .x = "gpus", .y = speedPerGpu(subject), .series = "series"};
    const Column& speeds = runs[result.y];
    const RowSet ranked =
        passingRows(runs, subject.okRows(), {Filter::parse("gpus>0"), Filter::parse(result.y + ">0")});
    const Names alike = scaledAlike(subject);
    Rows best;
    TableBuilder added({"series", "efficiency_pct", "base_gpus", "layouts"});
    bool batchGrows = false;
    for (const RowSpan curve : Groups(runs, ranked, alike)) {
        const std::size_t first = best.size();
        const std::string name = describeRow(subject, runs, curve.front(), alike);
        for (const RowSpan rivals : Groups(runs, curve, {"gpus"})) {
            best.push_back(std::ranges::max(rivals, {}, [&speeds](Row run) { return speeds.number(run); }));
            added.addRow(name.empty() ? "The model" : name,
                         100 * speeds.number(best.back()) / speeds.number(best[first]),
                         runs["gpus"].number(best[first]), rivals.size());
        }
        batchGrows = batchGrows || runs["global_batch_tokens"].distinct(curve).size() > 1;
    }
    const Names shown =
        unionOf(unionOf(alike, {"gpus", "tok_s_gpu", "throughput", "efficiency_pct", result.y}), layoutColumns);
    Table& table = result.table = runs.select(without(unionOf(shown, {"source"}), {"efficiency_pct"})).take(best);
    table.setAll(added.finish());
    table.startWith(shown);
    result.identity = unionOf(alike, {"gpus"});
    result.finding = scalingFinding(subject, result);
    result.trivial = table["base_gpus"].numbers(table.allRows()) == table["gpus"].numbers(table.allRows());
    result.key = table.select({"series", "gpus", result.y, "efficiency_pct", "dp", "tp", "pp", "mbs", "gradacc"});
    result.notes.emplace_back("Efficiency is the speed per GPU against that of the same model on the fewest GPUs.");
    if (batchGrows) {
        result.notes.push_back({"The runs differ in their global batch, so they are not all the same job.",
                                {Remedy::filter("keep one", "global_batch_tokens=N")}});
    }
    if (ranked.size() < subject.rows.size()) {
        result.notes.emplace_back(fmt::format("{} without a GPU count or {} left out.",
                                              countOf(subject.rows.size() - ranked.size(), "run"), result.y));
    }
    return result;
}

Names describeScale(const Table& table, const std::string& speed, std::size_t row) {
    HoverText text(table["series"].text(row));
    text.add("Efficiency", table["efficiency_pct"].at(row), "%");
    for (const std::string& column : unionOf({"gpus", speed, "throughput"}, layoutColumns)) {
        const Field field = fieldNamed(column);
        text.add(field.title, table[column].at(row), field.unit);
    }
    return text.add("Best of", table["layouts"].at(row), "layouts").lines();
}

Chart drawScaling(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Rows all = table.allRows();
    const SeriesLooks looks(result, all);
    Chart chart{.legend = looks.legend(),
                .panelSize = {460, 340},
                .describe = [table, speed = result.y](std::size_t row) { return describeScale(table, speed, row); }};
    const auto [fewest, most] = std::ranges::minmax(table["gpus"].numbers(all));
    Axis across = axisAround("GPUs", {fewest, most}, true);
    across.binary = true;
    for (const std::string& column : {result.y, std::string("efficiency_pct")}) {
        Panel& panel = chart.panels.emplace_back(
            Panel{.title = column == result.y ? fieldNamed(column).label() : "Efficiency (%)",
                  .x = across,
                  .y = axisAround("", {0, std::ranges::max(table[column].numbers(all))}, false)});
        if (column != result.y) {
            panel.lines.push_back({{{across.range.low, 100}, {across.range.high, 100}}, paints::muted});
        }
        for (const RowSpan curve : Groups(table, {result.series})) {
            const LegendEntry& look = looks[curve.front()];
            Line& line = panel.lines.emplace_back(Line{{}, look.colour, 1.6});
            for (const Row row : curve) {
                const Position at = line.points.emplace_back(table["gpus"].number(row), table[column].number(row));
                const auto degree = [&](const char* name) {
                    return table[name].number(row) > 1 ? name + table[name].at(row).toString() : "";
                };
                panel.dots.push_back(
                    {at, look.colour, look.glyph, 4, false,
                     column == result.y ? join({degree("dp"), degree("tp"), degree("pp"), degree("cp")}, " ") : "",
                     row});
            }
        }
    }
    return chart;
}

bool hasSeveralScales(const Datasets& tables) {
    std::set<double> counts;
    for (const auto& runs : tables) {
        for (const Value& count : runs->table["gpus"].distinct(runs->table.everyRow())) {
            counts.insert(count.number());
        }
    }
    return counts.size() > 1;
}

} // namespace

View scalingView() {
    return {.name = "scaling",
            .shortTitle = "Scaling",
            .kind = Kind::Training,
            .sliceColumns = scalingSliceColumns,
            .analyse = analyseScaling,
            .draw = drawScaling,
            .suits = hasSeveralScales};
}

} // namespace ringside
