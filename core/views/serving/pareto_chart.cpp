#include "core/views/serving/pareto_chart.h"

#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/groups.h"
#include "core/views/charts/series_looks.h"
#include "core/views/common/metrics.h"
#include "core/views/serving/budget.h"
#include "core/views/serving/points.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace ringside {
namespace {

constexpr Paint overallBand = paints::axis.translucent(0.235);

Names describePoint(const ViewResult& result, const std::string& stat, std::size_t row) {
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
        const Field metric = metricOf(column, stat);
        text.add(metric.title, table[column].at(row), metric.unit);
    }
    for (const auto& [name, column] : {std::pair{"Meets the limits", "meets_limits"},
                                       {"Place", "place"},
                                       {"Cost per million tokens", "cost_per_mtok"},
                                       {"GPUs needed", "gpus_needed"}}) {
        text.add(name, table.has(column) ? table[column].at(row) : Value());
    }

    text.add("Misses", table.has("misses") ? missesInWords(table["misses"].text(row)) : "");
    if (table["errors"].number(row) > 0) {
        text.add("Failed requests", table["errors"].at(row));
    }
    return text.lines();
}

class ParetoLayout {
public:
    ParetoLayout(const ViewResult& result, const ViewSpec& spec)
        : m_result(result), m_table(result.table), m_spec(spec), m_limits(Budget(spec).limits()),
          m_all(m_table.allRows()), m_across(m_table[result.x].numbers(m_all)), m_up(m_table[result.y].numbers(m_all)),
          m_leading(rowsWhere("on_frontier=true")),
          m_leadingAll(rowsWhere(m_limits.empty() ? "on_overall_frontier=true" : "on_passing_frontier=true")),
          m_bright(m_limits.empty() ? m_leading : rowsWhere("meets_limits=true")), m_placed(rowsWhere("place>0")),
          m_repeated(rowsWhere("repeats>1")), m_loads(m_table[varyingLoad(m_table, m_all)].rank(m_all)) {
        for (const Value& load : m_loads.values) {
            m_loadLabels.push_back(printable(load.toString()));
        }
    }

    Panel panelOf(RowSpan rows, const SeriesLooks& looks) const {
        Panel panel{.title = panelTitleOf(m_result, m_spec, rows.front()),
                    .x = axisOf(m_result.x, m_across, m_all),
                    .y = axisOf(m_result.y, m_up, rows)};
        const Groups bySeries(m_table, rows, {m_result.series});
        if (bySeries.size() > 1 || !m_limits.empty()) {
            panel.lines.push_back({frontier(rows, m_leadingAll), overallBand, 11});
        }
        panel.dots.reserve(rows.size());
        for (const RowSpan series : bySeries) {
            const LegendEntry& look = looks[series.front()];
            panel.lines.push_back({frontier(series, m_leading), look.colour.tint(m_limits.empty() ? 1 : 0.45), 1.8});

            const Paint faint = look.colour.tint(m_limits.empty() ? 0.6 : 0.25);
            for (const Row row : series) {
                const Paint colour = m_bright.contains(row) ? look.colour : faint;
                addSpread(panel, row, colour);
                panel.dots.push_back({placeOf(row), colour, look.glyph, m_placed.contains(row) ? 6.5 : 4.2,
                                      !m_leading.contains(row), labelOf(row), row});
            }
        }
        addLimits(panel);
        return panel;
    }

private:
    /// None if the table lacks the column.
    RowSet rowsWhere(std::string_view condition) const {
        const Filter filter = Filter::parse(condition);
        return m_table.has(filter.column) ? filter.narrow(m_table, m_table.everyRow()) : RowSet();
    }

    Position placeOf(Row row) const { return {m_across[row], m_up[row]}; }

    std::string labelOf(Row row) const {
        const std::string& load = m_loadLabels[m_loads.places[row]];
        return m_placed.contains(row) ? join({load, "(#" + m_table["place"].at(row).toString() + ")"}, " ") : load;
    }

    void addLimits(Panel& panel) const {
        for (const Filter& limit : m_limits) {
            const double at = parseNumber(limit.values.front());
            if (limit.column == m_result.x && panel.x.range.contains(at)) {
                panel.lines.push_back({{{at, panel.y.range.low}, {at, panel.y.range.high}}, paints::muted});
            } else if (limit.column == m_result.y && panel.y.range.contains(at)) {
                panel.lines.push_back({{{panel.x.range.low, at}, {panel.x.range.high, at}}, paints::muted});
            }
        }
    }

    void addSpread(Panel& panel, Row row, Paint colour) const {
        const auto end = [&](const char* column) { return m_result.part(Part::Spread)[column].number(row); };
        if (m_spec.option("spread") == "ellipse" && isKnown(end("reach_x") + end("reach_y"))) {
            constexpr int corners = 60;
            Line& ellipse = panel.lines.emplace_back(Line{{}, colour});
            for (int corner = 0; corner <= corners; ++corner) {
                const double angle = 2 * std::numbers::pi * corner / corners;
                ellipse.points.emplace_back(end("mean_x") + end("reach_x") * std::cos(angle),
                                            end("mean_y") + end("shear") * std::cos(angle) +
                                                end("reach_y") * std::sin(angle));
            }
        } else if (const Position at = placeOf(row); m_repeated.contains(row) && isKnown(end("x_low") + end("low"))) {
            panel.lines.push_back({{{end("x_low"), at.y}, {end("x_high"), at.y}}, colour});
            panel.lines.push_back({{{at.x, end("low")}, {at.x, end("high")}}, colour});
        }
    }

    Axis axisOf(const std::string& column, const std::vector<double>& values, RowSpan rows) const {
        Range range{unknown, unknown};
        for (const Row row : rows) {
            range = {values[row] < range.low ? values[row] : knownOr(range.low, values[row]),
                     values[row] > range.high ? values[row] : knownOr(range.high, values[row])};
        }
        const Field metric = metricOf(column, m_spec.stat);
        Axis axis = axisAround(printable(metric.label()), range, m_spec.isLog(false) && range.low > 0);
        shortenTimes(axis, metric.unit);
        return axis;
    }

    std::vector<Position> frontier(RowSpan rows, const RowSet& leading) const {
        std::vector<Position> points;
        for (const Row row : rows) {
            if (leading.contains(row)) {
                points.push_back(placeOf(row));
            }
        }
        std::ranges::sort(points, {}, &Position::x);
        return points;
    }

    const ViewResult& m_result;
    const Table& m_table;
    const ViewSpec& m_spec;
    std::vector<Filter> m_limits;
    Rows m_all;
    std::vector<double> m_across;
    std::vector<double> m_up;
    RowSet m_leading;
    RowSet m_leadingAll;
    RowSet m_bright;
    RowSet m_placed;
    RowSet m_repeated;
    Column::Ranking m_loads;
    Names m_loadLabels;
};

} // namespace

Chart paretoChart(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const RowSet drawn = Filter::parse("on_frontier!=").narrow(table, table.everyRow());
    Chart chart{.panelSize = {460, 320},
                .describe = [result, stat = spec.stat](std::size_t row) { return describePoint(result, stat, row); }};

    const SeriesLooks looks(result, drawn);
    chart.legend = looks.legend();
    const ParetoLayout layout(result, spec);
    const Names panelColumns = without({result.panel}, {""});
    for (const RowSpan rows : Groups(table, drawn, panelColumns)) {
        chart.panels.push_back(layout.panelOf(rows, looks));
    }

    if (!Filter::equal("on_frontier", false).narrow(table, drawn).empty()) {
        chart.legend.push_back({"beaten within its series", paints::muted, LegendEntry::Sample::HollowDot});
    }
    if (!spec.option("limits").empty()) {
        chart.legend.push_back({"frontier of those that meet the limits", overallBand, LegendEntry::Sample::Band});
    } else if (Groups(table, drawn, unionOf(panelColumns, {result.series})).size() > chart.panels.size()) {
        chart.legend.push_back({"overall frontier", overallBand, LegendEntry::Sample::Band});
    }
    if (!spec.option("limits").empty()) {
        chart.notes.emplace_back("Faint points miss a limit. The best of each series is larger, with its place.");
    }
    if (result.part(Part::Spread)["low"].hasNumber(drawn)) {
        chart.notes.emplace_back(
            spec.option("spread") == "ellipse"
                ? "An ellipse is the 95 % confidence region of the mean of three or more repeats; bars span two."
                : "Bars span the repeats.");
    }
    if (const std::string load = varyingLoad(table, table.allRows()); table[load].hasNumber(drawn)) {
        chart.notes.push_back(
            fmt::format("Points are labelled with their {}, where there is room.", lowerCase(fieldNamed(load).title)));
    }
    return chart;
}

} // namespace ringside
