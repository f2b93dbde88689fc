#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/series_looks.h"
#include "ui/plot/ticks.h"

#include <algorithm>
#include <numeric>

namespace ringside {
namespace {

QStringList describe(const ViewResult& result, std::size_t row) {
    const Table& table = result.table;
    const double x = table[result.x].number(row);
    HoverText text(table[result.series].text(row));
    text.add(result.xTitle, result.x == "bytes" ? Value(formatBytes(x)) : x);
    if (result.x == "bytes") {
        text.add("Tokens", table["tokens"].at(row));
    }
    text.add(result.yTitle, table[result.y].at(row));
    return text.add("Bar from", result.extra["low"].at(row)).add("Bar to", result.extra["high"].at(row)).lines();
}

/// Dots on a long curve would run together, so there they are only for the pointer to find.
double radiusAmong(std::size_t points) {
    if (points > 500) {
        return 0;
    }
    return points > 50 ? 2 : 3.2;
}

void addCurve(Panel& panel, const ViewResult& result, RowSpan series, const LegendEntry& look) {
    const std::vector<double> xs = result.table[result.x].numbers(series);
    const std::vector<double> ys = result.table[result.y].numbers(series);
    const std::vector<double> lows = result.extra["low"].numbers(series);
    const std::vector<double> highs = result.extra["high"].numbers(series);
    std::vector<std::size_t> order(series.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&xs](std::size_t point) { return xs[point]; });
    Line curve{{}, look.colour, radiusAmong(series.size()) > 0 ? 1.6 : 1};
    for (const std::size_t point : order) {
        const QPointF at = curve.points.emplace_back(xs[point], ys[point]);
        if (isKnown(lows[point])) {
            panel.lines.push_back({{{at.x(), lows[point]}, {at.x(), highs[point]}}, look.colour, 1.2});
        }
        panel.dots.push_back({.at = at,
                              .colour = look.colour,
                              .glyph = look.glyph,
                              .radius = radiusAmong(series.size()),
                              .id = series[point]});
    }
    panel.lines.push_back(std::move(curve));
}

} // namespace

Scene curvesScene(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const Rows drawn =
        Filter::parse(result.y + ">0").apply(table, Filter::parse(result.x + ">0").apply(table, table.allRows()));
    const SeriesLooks looks(result, drawn);
    Scene scene{.legend = looks.legend(),
                .panelSize = {460, 300},
                .linked = true,
                .describe = [result](std::size_t row) { return describe(result, row); }};

    const Distribution across(table[result.x].knownNumbers(drawn));
    Axis x = axisAround(plainText(result.xTitle), {across.min(), across.max()}, true);
    x.binary = result.x != "request_rate";
    x.format = result.x == "bytes" ? formatBytes : nullptr;
    const Distribution values(table[result.y].knownNumbers(drawn));
    const Range shown{std::fmin(values.min(), Distribution(result.extra["low"].knownNumbers(drawn)).min()),
                      std::fmax(values.max(), Distribution(result.extra["high"].knownNumbers(drawn)).max())};
    const Axis y =
        axisAround(plainText(result.yTitle), shown, spec.logScale.value_or(result.y == "time_us") && shown.low > 0);

    for (const RowSpan rows : Groups(table, drawn, without({result.panel}, {""}))) {
        Panel& panel =
            scene.panels.emplace_back(Panel{.title = panelTitleOf(result, spec, rows.front()), .x = x, .y = y});
        for (const RowSpan series : Groups(table, rows, {result.series})) {
            addCurve(panel, result, series, looks[series.front()]);
        }
    }
    return scene;
}

} // namespace ringside
