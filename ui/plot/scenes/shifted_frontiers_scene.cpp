#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/common/comparison.h"
#include "ui/plot/scenes/comparison_scenes.h"
#include "ui/plot/scenes/series_looks.h"
#include "ui/plot/ticks.h"

#include <algorithm>

namespace ringside {
namespace {

QPointF placeOf(const ViewResult& result, const std::string& side, Row row) {
    return {result.extra[side + "_x"].number(row), result.table[side].number(row)};
}

bool isPlaced(QPointF point) {
    return isKnown(point.x() + point.y());
}

Axis axisOver(const Column& baseline, const Column& candidate, RowSpan rows, const Field& metric) {
    std::vector<double> values = baseline.knownNumbers(rows);
    std::ranges::copy(candidate.knownNumbers(rows), std::back_inserter(values));
    const Distribution all(values);
    return axisAround(plainText(metric.label()), {knownOr(all.min(), 0), knownOr(all.max(), 1)}, false);
}

void addSide(Panel& panel, const ViewResult& result, RowSpan series, const std::string& side, const LegendEntry& look) {
    const bool isBaseline = side == "baseline";
    const QColor colour = isBaseline ? blend(look.colour, colours().paper, 0.5) : look.colour;
    Line frontier{.colour = colour, .width = isBaseline ? 1.2 : 1.8};
    for (const Row row : series) {
        const QPointF at = placeOf(result, side, row);
        if (!isPlaced(at)) {
            continue;
        }
        const bool changed = !isBaseline && isOneOf(result.table["verdict"].text(row), Spellings{"better", "worse"});
        panel.dots.push_back({at, colour, look.glyph, 4, isBaseline,
                              changed ? plainText(formatChange(result.table["change_pct"].number(row))) : "", row});
        if (result.extra[side + "_on_frontier"].text(row) == "true") {
            frontier.points.push_back(at);
        }
        if (const QPointF from = placeOf(result, "baseline", row); !isBaseline && isPlaced(from)) {
            panel.lines.push_back({{from, at}, colours().axis, 0.8});
        }
    }
    std::ranges::sort(frontier.points, {}, &QPointF::x);
    panel.lines.push_back(frontier);
}

} // namespace

Scene shiftedFrontiersScene(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const SeriesLooks looks(result, table.allRows());
    Scene scene{.notes = {"A thin line joins the two sides at one load. Changes beyond the noise are labelled."},
                .legend = looks.legend(),
                .panelSize = {460, 320},
                .describe = [result](std::size_t row) { return describeChange(result, result.identity, row); }};
    scene.legend.push_back({"baseline", colours().muted, LegendEntry::Sample::HollowDot});
    for (const RowSpan rows : Groups(table, {result.panel})) {
        Panel& panel = scene.panels.emplace_back(
            Panel{.title = panelTitleOf(result, spec, rows.front()),
                  .x = axisOver(result.extra["baseline_x"], result.extra["candidate_x"], table.allRows(),
                                metricOf(result.x, spec.stat)),
                  .y = axisOver(table["baseline"], table["candidate"], rows, metricOf(result.y, spec.stat))});
        for (const RowSpan series : Groups(table, rows, {result.series})) {
            addSide(panel, result, series, "baseline", looks[series.front()]);
            addSide(panel, result, series, "candidate", looks[series.front()]);
        }
    }
    return scene;
}

} // namespace ringside
