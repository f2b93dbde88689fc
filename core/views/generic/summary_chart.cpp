#include "core/views/generic/summary_chart.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/chart/layer.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/generic/summary.h"

#include <algorithm>

namespace ringside {

namespace {

constexpr std::size_t mostCells = 2000;
constexpr std::size_t mostSeries = 500;

void checkCount(std::size_t count, std::size_t most, std::string_view what) {
    if (count > most) {
        throw Error("the chart would have {}, and {} is the most", countOf(count, what), most)
            .with({Remedy::filter("keep fewer", "")});
    }
}

class SummaryLayout {
public:
    SummaryLayout(const ViewResult& result, const ChartPlan& plan, bool logAcross, bool logUp)
        : m_result(result), m_table(result.table), m_plan(plan),
          m_layer{.mark = markOf(plan.mark), .data = result.table, .channels = {.x = plan.x, .y = result.y}},
          m_drawn(m_table.everyRow()) {
        const bool isCell = m_layer.mark == Mark::Cell;
        const bool hasCells =
            isCell || plan.mark == "bar" || plan.mark == "box" || !result.fields.at(plan.x).isNumeric();
        Names heights{result.y};
        if (isCell) {
            m_layer.channels = {.x = plan.x, .y = plan.y, .value = result.y};
        } else if (plan.mark == "box") {
            m_layer.channels.box = {own("min"), own("q1"), own("q3"), own("max")};
            heights = {own("min"), own("max")};
        } else if (plan.mark == "histogram") {
            m_layer.channels.xEnd = own("bin_end");
        }
        keepNumbers(heights.front(), logUp);
        if (!hasCells) {
            keepNumbers(plan.x, logAcross);
        }
        if (m_drawn.empty()) {
            return;
        }
        m_empty.x = hasCells ? cellsOf(plan.x) : acrossAxis(logAcross);
        m_empty.y = numberAxis(result.fields.at(result.y), rangeOf(heights), logUp,
                               m_layer.mark == Mark::Bar || plan.mark == "cdf");
        if (isCell) {
            const Range values = rangeOf(heights);
            m_layer.scale.axis = std::exchange(m_empty.y, cellsOf(plan.y));
            m_layer.scale.axis.range = values.low < values.high ? values : m_layer.scale.axis.range;
            m_chart.colourBar = m_layer.scale;
            m_empty.boxes = {
                {Area::between({-0.5, -0.5}, {m_empty.x.range.high, m_empty.y.range.high}), paints::backdrop}};
        }
    }

    Chart finish() {
        const Rows drawn(m_drawn.begin(), m_drawn.end());
        const bool isCell = m_layer.mark == Mark::Cell;
        // Cells leave no colour for series, which so become panels.
        const Names panelColumns = without(unionOf({m_plan.facet}, isCell ? m_plan.by : Names()), {""});
        const Groups panels(m_table, drawn, panelColumns);
        checkCount(panels.size(), mostPanels, "panel");
        const Column names = m_result.series.empty() || isCell ? Column::constant({}, m_table.rowCount())
                                                               : m_result.part(Part::Series)["series"];
        m_series = names.distinct(m_drawn);
        checkCount(m_series.size(), mostSeries, "colour");
        Table named(m_table.rowCount());
        named.set("series", names);
        for (const RowSpan rows : panels) {
            Panel& panel = m_chart.panels.emplace_back(m_empty);
            for (const std::string& column : panelColumns) {
                panel.title =
                    join({panel.title, m_result.fields.at(column).describe(m_table[column].at(rows.front()))}, " · ");
            }
            for (const RowSpan ofSeries : Groups(named, rows, {"series"})) {
                addSeries(panel, ofSeries, names.at(ofSeries.front()));
            }
        }
        for (const Value& name : m_series) {
            const std::size_t place = placeOf(name);
            const bool isDot = m_layer.mark == Mark::Line || m_layer.mark == Mark::Point;
            m_chart.legend.push_back({labelOf(name), Paint::ofSeries(place),
                                      isDot ? LegendEntry::Sample::Dot : LegendEntry::Sample::Box,
                                      static_cast<Glyph>(place % glyphCount)});
        }
        m_chart.panelSize = panels.size() > 1 ? Size{400, 270} : Size{760, 400};
        m_chart.linked = true;
        return std::move(m_chart);
    }

private:
    static Mark markOf(std::string_view name) {
        static const std::map<std::string_view, Mark> marks{
            {"line", Mark::Line}, {"point", Mark::Point},   {"bar", Mark::Bar}, {"box", Mark::Box},
            {"cell", Mark::Cell}, {"histogram", Mark::Bar}, {"cdf", Mark::Line}};
        return marks.at(name);
    }

    std::string own(const char* column) const { return summaryColumn(column, m_plan); }

    std::size_t placeOf(const Value& series) const {
        return std::ranges::lower_bound(m_result.allSeries, series, std::less()) - m_result.allSeries.begin();
    }

    std::string labelOf(const Value& series) const {
        return series.isNumber() ? m_result.fields.at(m_plan.by.front()).describe(series) : series.text();
    }

    void keepNumbers(const std::string& column, bool log) {
        const std::size_t before = m_drawn.size();
        m_drawn = m_table[column].setWhere(
            m_drawn, log ? CellTest{std::numeric_limits<double>::min(), std::numeric_limits<double>::max()}
                         : CellTest::anyNumber());
        if (m_drawn.size() < before) {
            m_chart.notes.push_back(fmt::format("Not drawn: {} with no number{} in {}.",
                                                countOf(before - m_drawn.size(), "mark"), log ? " above 0" : "",
                                                column));
        }
    }

    Range rangeOf(const Names& columns) const {
        Range range{unknown, unknown};
        for (const std::string& column : without(columns, {""})) {
            const auto [low, high] = std::ranges::minmax(m_table[column].numbers(Rows(m_drawn.begin(), m_drawn.end())));
            range = {std::fmin(range.low, low), std::fmax(range.high, high)};
        }
        return range;
    }

    Axis cellsOf(const std::string& column) const {
        std::vector<Value> values = m_table[column].rank(Rows(m_drawn.begin(), m_drawn.end())).values;
        checkCount(values.size(), mostCells, "column");
        return cellAxis(m_result.fields.at(column), std::move(values));
    }

    Axis acrossAxis(bool log) const {
        const Range range = rangeOf({m_plan.x, m_layer.channels.xEnd});
        Axis axis = numberAxis(m_result.fields.at(m_plan.x), range, log, false);
        const auto isPowerOfTwo = [](double number) { return std::exp2(std::round(std::log2(number))) == number; };
        axis.binary = axis.binary || (log && axis.wholeTicks && isPowerOfTwo(range.low) && isPowerOfTwo(range.high));
        return axis;
    }

    void addSeries(Panel& panel, RowSpan rows, const Value& name) const {
        Layer layer = m_layer;
        layer.rows = rows;
        if (name.known()) {
            const double width = 0.8 / static_cast<double>(m_series.size());
            const auto slot =
                static_cast<double>(std::ranges::lower_bound(m_series, name, std::less()) - m_series.begin());
            // Where each series is one place across, they need not stand side by side.
            layer.band = isOneOf(m_plan.x, m_plan.by) && m_plan.by.size() == 1
                             ? layer.band
                             : Range{-0.4 + slot * width, -0.4 + (slot + 1) * width};
            layer.colour = Paint::ofSeries(placeOf(name));
            layer.glyph = static_cast<Glyph>(placeOf(name) % glyphCount);
        }
        addLayer(panel, layer);
        if (m_plan.mark == "cdf") {
            makeSteps(panel.lines.back().points, panel.y.range.low);
        }
    }

    /// A share stays as it is until the next value.
    static void makeSteps(std::vector<Position>& line, double foot) {
        std::vector<Position> steps;
        for (const Position point : line) {
            steps.push_back({point.x, steps.empty() ? foot : steps.back().y});
            steps.push_back(point);
        }
        line = std::move(steps);
    }

    const ViewResult& m_result;
    const Table& m_table;
    const ChartPlan& m_plan;
    Layer m_layer;
    RowSet m_drawn;
    Panel m_empty;
    std::vector<Value> m_series;
    Chart m_chart;
};

} // namespace

Chart summaryChart(const ViewResult& result, const ChartPlan& plan, bool logAcross, bool logUp) {
    Chart chart = SummaryLayout(result, plan, logAcross, logUp).finish();
    chart.describe = [table = result.table, fields = result.fields, x = plan.x](std::size_t row) {
        HoverText text(fields.at(x).describe(table[x].at(row)));
        for (const std::string& column : without(table.names(), {x})) {
            text.add(fields.at(column).label(), fields.at(column).format(table[column].at(row)));
        }
        return text.lines();
    };
    return chart;
}

} // namespace ringside
