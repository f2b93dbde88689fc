#include "core/analysis/budget.h"
#include "core/analysis/metrics.h"
#include "core/data/groups.h"
#include "core/data/numbers.h"
#include "core/data/statistics.h"
#include "ui/figures/scenes/series_looks.h"
#include "ui/figures/ticks.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr QColor overallBand{150, 157, 166, 60};

QStringList describe(const ViewResult& result, const std::string& stat, std::size_t row) {
    const Table& table = result.table;
    HoverText text(table[result.series].text(row));
    if (table["deployment"].text(row) != table[result.series].text(row)) {
        text.add("Deployment", table["deployment"].at(row));
    }
    text.add("Workload", table["workload"].at(row))
        .add("Concurrency", table["concurrency"].at(row))
        .add("Request rate", table["request_rate"].at(row), "requests/s")
        .add("GPUs", table["gpus"].at(row));
    for (const std::string& column : unionOf({result.x, result.y}, {"ttft_ms", "itl_ms"})) {
        const Metric metric = metricOf(column, stat);
        text.add(metric.name, table[column].at(row), metric.unit);
    }
    for (const auto& [name, column] : {std::pair{"Meets the limits", "meets_limits"},
                                       {"Place", "place"},
                                       {"Cost per million tokens", "cost_per_mtok"},
                                       {"GPUs needed", "gpus_needed"}}) {
        text.add(name, table.has(column) ? table[column].at(row) : Value());
    }
    if (table["repeats"].number(row) > 1) {
        text.add("Median of", table["repeats"].at(row), "runs");
    }
    if (table["errors"].number(row) > 0) {
        text.add("Failed requests", table["errors"].at(row));
    }
    return text.lines();
}

class ParetoLayout {
public:
    ParetoLayout(const ViewResult& result, const ViewSpec& spec)
        : m_result(result), m_table(result.table), m_spec(spec), m_limits(Budget(spec).limits()) {}

    Panel panelOf(RowSpan rows, const SeriesLooks& looks) const {
        Panel panel{.title = panelTitleOf(m_result, m_spec, rows.front()),
                    .x = axisOf(m_result.x, m_table.allRows()),
                    .y = axisOf(m_result.y, rows)};
        const Groups bySeries(m_table, rows, {m_result.series});
        if (bySeries.size() > 1) {
            panel.lines.push_back({frontier(rows, "on_overall_frontier"), overallBand, 11});
        }
        for (const RowSpan series : bySeries) {
            const LegendEntry& look = looks[series.front()];
            panel.lines.push_back({frontier(series, "on_frontier"),
                                   blend(look.colour, colours().paper, m_limits.empty() ? 0 : 0.55), 1.8});
            for (const Row row : series) {
                const bool beaten = m_table["on_frontier"].text(row) != "true";
                const QColor colour = blend(look.colour, colours().paper, fadingOf(row, beaten));
                addSpread(panel, row, colour);
                const Value place = m_table.has("place") ? m_table["place"].at(row) : Value();
                const std::string label = join(
                    {m_table["concurrency"].at(row).toString(), place.known() ? "(#" + place.toString() + ")" : ""},
                    " ");
                panel.dots.push_back(
                    {placeOf(row), colour, look.glyph, place.known() ? 6.5 : 4.2, beaten, plainText(label), row});
            }
        }
        addLimits(panel);
        return panel;
    }

private:
    QPointF placeOf(Row row) const { return {m_table[m_result.x].number(row), m_table[m_result.y].number(row)}; }

    double fadingOf(Row row, bool beaten) const {
        if (!m_limits.empty()) {
            return m_table["meets_limits"].text(row) == "true" ? 0 : 0.75;
        }
        return beaten ? 0.4 : 0;
    }

    void addLimits(Panel& panel) const {
        for (const Filter& limit : m_limits) {
            const double at = parseNumber(limit.values.front());
            if (limit.column == m_result.x && panel.x.range.contains(at)) {
                panel.lines.push_back({{{at, panel.y.range.low}, {at, panel.y.range.high}}, colours().muted});
            } else if (limit.column == m_result.y && panel.y.range.contains(at)) {
                panel.lines.push_back({{{panel.x.range.low, at}, {panel.x.range.high, at}}, colours().muted});
            }
        }
    }

    void addSpread(Panel& panel, Row row, const QColor& colour) const {
        const auto end = [&](const char* column) { return m_result.extra[column].number(row); };
        if (const QPointF at = placeOf(row); isKnown(end("x_low") + end("low"))) {
            panel.lines.push_back({{{end("x_low"), at.y()}, {end("x_high"), at.y()}}, colour});
            panel.lines.push_back({{{at.x(), end("low")}, {at.x(), end("high")}}, colour});
        }
    }

    Axis axisOf(const std::string& column, RowSpan rows) const {
        const Distribution values(m_table[column].knownNumbers(rows));
        return axisAround(plainText(metricOf(column, m_spec.stat).label()), {values.min(), values.max()},
                          m_spec.logScale == true && values.min() > 0);
    }

    std::vector<QPointF> frontier(RowSpan rows, const char* flag) const {
        std::vector<QPointF> points;
        for (const Row row : Filter::equal(flag, true).apply(m_table, rows)) {
            points.push_back(placeOf(row));
        }
        std::ranges::sort(points, {}, &QPointF::x);
        return points;
    }

    const ViewResult& m_result;
    const Table& m_table;
    const ViewSpec& m_spec;
    std::vector<Filter> m_limits;
};

} // namespace

Scene paretoScene(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const Rows drawn = Filter::parse("on_frontier!=").apply(table, table.allRows());
    Scene scene{.panelSize = {460, 320},
                .describe = [result, stat = spec.stat](std::size_t row) { return describe(result, stat, row); }};

    const SeriesLooks looks(result, drawn);
    scene.legend = looks.legend();
    const ParetoLayout layout(result, spec);
    const Names panelColumns = without({result.panel}, {""});
    for (const RowSpan rows : Groups(table, drawn, panelColumns)) {
        scene.panels.push_back(layout.panelOf(rows, looks));
    }

    if (!Filter::equal("on_frontier", false).apply(table, drawn).empty()) {
        scene.legend.push_back({"beaten within its series", colours().muted, LegendEntry::Sample::HollowDot});
    }
    if (Groups(table, drawn, unionOf(panelColumns, {result.series})).size() > scene.panels.size()) {
        scene.legend.push_back({"overall frontier", overallBand, LegendEntry::Sample::Band});
    }
    if (!spec.option("limits").empty()) {
        scene.notes << "Faint points miss a limit. The best of each series is larger, with its place.";
    }
    if (!result.extra["low"].knownNumbers(drawn).empty()) {
        scene.notes << "Bars span the repeats.";
    }
    if (!table["concurrency"].distinct(drawn).empty()) {
        scene.notes << "Points are labelled with their concurrency.";
    }
    return scene;
}

} // namespace ringside
