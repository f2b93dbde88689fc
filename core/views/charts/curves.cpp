#include "core/views/charts/curves.h"

#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/band.h"
#include "core/views/charts/series_looks.h"

#include <algorithm>
#include <numeric>

namespace ringside {

namespace {

Names describePoint(const ViewResult& result, std::size_t row) {
    const Table& table = result.table;
    const double x = table[result.x].number(row);
    HoverText text(table[result.series].text(row));
    text.add(result.xTitle, fieldNamed(result.x).holdsBytes() ? Value(formatBytes(x)) : x);
    if (fieldNamed(result.x).holdsBytes()) {
        text.add("Tokens", table["tokens"].at(row));
    }
    text.add(result.yTitle, table[result.y].at(row));
    return text.add("Bar from", result.part(Part::Spread)["low"].at(row))
        .add("Bar to", result.part(Part::Spread)["high"].at(row))
        .lines();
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
    const std::vector<double> lows = result.part(Part::Spread)["low"].numbers(series);
    const std::vector<double> highs = result.part(Part::Spread)["high"].numbers(series);
    std::vector<std::size_t> order(series.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&xs](std::size_t point) { return xs[point]; });
    Line curve{{}, look.colour, radiusAmong(series.size()) > 0 ? 1.6 : 1};
    for (const std::size_t point : order) {
        const Position at = curve.points.emplace_back(xs[point], ys[point]);
        if (isKnown(lows[point])) {
            panel.lines.push_back({{{at.x, lows[point]}, {at.x, highs[point]}}, look.colour, 1.2});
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

bool isLogByDefault(const ViewResult& result) {
    return fieldNamed(result.y).holdsMicroseconds();
}

Chart curvesChart(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const Rows drawn =
        Filter::parse(result.y + ">0").apply(table, Filter::parse(result.x + ">0").apply(table, table.allRows()));
    const bool hasBand = result.parts.contains(Part::Band);
    const Rows withLines = hasBand ? Filter::parse("series!=").apply(result.part(Part::Series), drawn) : drawn;
    const SeriesLooks looks(result, withLines);
    Chart chart{.legend = looks.legend(),
                .panelSize = {460, 300},
                .linked = true,
                .describe = [result](std::size_t row) { return describePoint(result, row); }};

    const Distribution across(table[result.x].knownNumbers(drawn));
    Axis x = axisAround(printable(result.xTitle), {across.min(), across.max()}, true);
    x.binary = result.x != "request_rate";
    x.format = fieldNamed(result.x).holdsBytes() ? formatBytes : nullptr;
    const Distribution values(table[result.y].knownNumbers(drawn));
    const Range shown{
        std::fmin(values.min(), Distribution(result.part(Part::Spread)["low"].knownNumbers(drawn)).min()),
        std::fmax(values.max(), Distribution(result.part(Part::Spread)["high"].knownNumbers(drawn)).max())};
    Axis y = axisAround(printable(result.yTitle), shown, spec.isLog(isLogByDefault(result)) && shown.low > 0);
    shortenTimes(y, fieldNamed(result.y).unit);

    for (const RowSpan rows : Groups(table, drawn, without({result.panel}, {""}))) {
        Panel& panel =
            chart.panels.emplace_back(Panel{.title = panelTitleOf(result, spec, rows.front()), .x = x, .y = y});
        if (hasBand) {
            const std::vector<LegendEntry> ofBand = addBand(result.part(Part::Band), panel);
            chart.legend.insert(chart.legend.begin(), ofBand.begin(), ofBand.end());
        }
        for (const RowSpan series : Groups(table, hasBand ? RowSpan(withLines) : rows, {result.series})) {
            addCurve(panel, result, series, looks[series.front()]);
        }
    }
    return chart;
}

} // namespace ringside
