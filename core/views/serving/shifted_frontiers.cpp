#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/paired_rows.h"
#include "core/views/charts/series_looks.h"
#include "core/views/common/comparison.h"
#include "core/views/serving/frontier.h"
#include "core/views/serving/points.h"
#include "core/views/serving/series.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

Names shiftedFrontiersSliceColumns(const Subject& /*subject*/, const ViewSpec& spec) {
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
    nameSeries(runs, Column::constant({}, runs.rowCount()), subject.merged);
    return runs["label"];
}

/// `Part::Frontiers` gets `baseline_x` and `baseline_on_frontier`, and the same of the candidate.
void placeOnFrontiers(Comparison& comparison, ViewResult& result) {
    for (const auto& [side, rows] : {std::pair{"baseline", &Pair::baseline}, {"candidate", &Pair::candidate}}) {
        Table points = result.table.select({"label", "workload"});
        points.set(result.x, computeColumn(points.rowCount(), [&, ofSide = rows](Row row) {
                       return comparison.readRows(comparison.pairs()[row].*ofSide, result.x).value;
                   }));
        points.set(result.y, result.table[side]);
        result.parts.try_emplace(Part::Frontiers, points.rowCount());
        result.parts[Part::Frontiers].set(side + std::string("_x"), points[result.x]);
        result.parts[Part::Frontiers].set(side + std::string("_on_frontier"),
                                          frontierWithin(points, result.x, result.y, {"label", "workload"}));
    }
}

ViewResult analyseShiftedFrontiers(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Frontiers beside the baseline",
                      .x = spec.x.empty() ? "tok_s_user" : spec.x,
                      .series = "label",
                      .panel = "workload",
                      .identity = {"workload", "concurrency", "request_rate"}};
    result.y = spec.y.empty() ? throughputColumn(subject, result) : spec.y;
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
    if (const RowSet partly = subject.passing({Filter::parse("errors>0"), Filter::parse("status=ok")});
        !partly.empty()) {
        const std::string warning =
            countOf(partly.size(), "run") + " had failed requests; the figures cover only the others.";
        result.caveat = join({result.caveat, warning}, " ");
        result.details.emplace_back(warning);
        result.news = std::max(result.news, News::Caution);
    }
    return result;
}

Position placeOf(const ViewResult& result, const std::string& side, Row row) {
    return {result.part(Part::Frontiers)[side + "_x"].number(row), result.table[side].number(row)};
}

bool isPlaced(Position point) {
    return isKnown(point.x + point.y);
}

Axis axisOver(const Column& baseline, const Column& candidate, RowSpan rows, const Field& metric) {
    std::vector<double> values = baseline.knownNumbers(rows);
    std::ranges::copy(candidate.knownNumbers(rows), std::back_inserter(values));
    const Distribution all(values);
    return axisAround(printable(metric.label()), {knownOr(all.min(), 0), knownOr(all.max(), 1)}, false);
}

void addSide(Panel& panel, const ViewResult& result, RowSpan series, const std::string& side, const LegendEntry& look) {
    const bool isBaseline = side == "baseline";
    const Paint colour = isBaseline ? look.colour.tint(0.5) : look.colour;
    Line frontier{.colour = colour, .width = isBaseline ? 1.2 : 1.8};
    for (const Row row : series) {
        const Position at = placeOf(result, side, row);
        if (!isPlaced(at)) {
            continue;
        }
        const bool changed = !isBaseline && isOneOf(result.table["verdict"].text(row), Spellings{"better", "worse"});
        panel.dots.push_back({at, colour, look.glyph, 4, isBaseline,
                              changed ? printable(formatChange(result.table["change_pct"].number(row))) : "", row});
        if (result.part(Part::Frontiers)[side + "_on_frontier"].text(row) == "true") {
            frontier.points.push_back(at);
        }
        if (const Position from = placeOf(result, "baseline", row); !isBaseline && isPlaced(from)) {
            panel.lines.push_back({{from, at}, paints::axis, 0.8});
        }
    }
    std::ranges::sort(frontier.points, {}, &Position::x);
    panel.lines.push_back(frontier);
}

Chart drawShiftedFrontiers(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const SeriesLooks looks(result, table.allRows());
    Chart chart{.notes = {"A thin line joins the two sides at one load. Changes beyond the noise are labelled."},
                .legend = looks.legend(),
                .panelSize = {460, 320},
                .describe = [result](std::size_t row) { return describeChange(result, result.identity, row); }};
    chart.legend.push_back({"baseline", paints::muted, LegendEntry::Sample::HollowDot});
    for (const RowSpan rows : Groups(table, {result.panel})) {
        Panel& panel = chart.panels.emplace_back(
            Panel{.title = panelTitleOf(result, spec, rows.front()),
                  .x = axisOver(result.part(Part::Frontiers)["baseline_x"], result.part(Part::Frontiers)["candidate_x"],
                                table.allRows(), metricOf(result.x, spec.stat)),
                  .y = axisOver(table["baseline"], table["candidate"], rows, metricOf(result.y, spec.stat))});
        for (const RowSpan series : Groups(table, rows, {result.series})) {
            addSide(panel, result, series, "baseline", looks[series.front()]);
            addSide(panel, result, series, "candidate", looks[series.front()]);
        }
    }
    return chart;
}

} // namespace

View servingComparisonView() {
    View view = comparisonView(Kind::Serving, "Shifted frontiers", shiftedFrontiersSliceColumns,
                               analyseShiftedFrontiers, drawShiftedFrontiers);
    view.options = {metricOption("x", "Across"), metricOption("y", "Compared"), byOption(), mergeOption(),
                    statisticOption()};
    return view;
}

} // namespace ringside
