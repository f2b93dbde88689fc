#include "core/views/charts/iterations.h"

#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/statistics/distribution.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

std::string iterationsFinding(const Table& table, RowSpan steady, std::string_view counted) {
    const Distribution times(table["time_us"].knownNumbers(steady));
    if (times.count() == 0) {
        return "No iteration is timed.";
    }
    const Rows withBoth = Filter::parse("time_us>0").apply(table, Filter::parse("comm_us>=0").apply(table, steady));
    const double share = Distribution(table["comm_us"].knownNumbers(withBoth)).sum() /
                         Distribution(table["time_us"].knownNumbers(withBoth)).sum();
    const std::string time =
        times.count() == 1
            ? "The one iteration takes " + formatDuration(times.mean())
            : fmt::format("An iteration takes {} on average (p90 {}, over {})", formatDuration(times.mean()),
                          formatDuration(times.quantile(0.9)), countOf(times.count(), counted));
    return isKnown(share) ? fmt::format("{}; {} of it is in the logged calls.", time, formatPercent(100 * share))
                          : time + ".";
}

Table iterationStatistics(const Table& table, RowSpan steady) {
    TableBuilder statistics({"Time", "Mean", "Median", "p90", "Least", "Most", "Interquartile range"});
    for (const auto& [name, column] : {std::pair{"Whole iteration", "time_us"}, {"In logged calls", "comm_us"}}) {
        if (const Distribution times(table[column].knownNumbers(steady)); times.count() > 1) {
            statistics.addRow(name, formatDuration(times.mean()), formatDuration(times.median()),
                              formatDuration(times.quantile(0.9)), formatDuration(times.min()),
                              formatDuration(times.max()), formatDuration(times.spread()));
        }
    }
    return statistics.finish();
}

Names describeIteration(const Table& table, std::size_t row) {
    HoverText text("Iteration " + table["iteration"].at(row).toString() +
                   (table["warmup"].text(row) == "true" ? " (warm-up)" : ""));
    if (table.has("tok_s_gpu")) {
        text.add("Throughput", table["tok_s_gpu"].number(row), "tokens/s/GPU");
    }
    return text.add("Time", table["time_us"].number(row) / 1000, "ms")
        .add("In logged calls", table["comm_us"].number(row) / 1000, "ms")
        .add("Their share", std::round(1000 * table["comm_us"].number(row) / table["time_us"].number(row)) / 10, "%")
        .lines();
}

/// The line breaks where a time is unknown.
void addIterationSeries(Chart& chart, const Table& table, const std::string& column, const LegendEntry& look) {
    Panel& panel = chart.panels.front();
    const std::size_t dotsBefore = panel.dots.size();
    bool continues = false;
    for (Row row = 0; row < table.rowCount(); ++row) {
        const Position at(table["iteration"].number(row), table[column].number(row));
        if (isKnown(at.y)) {
            if (!continues) {
                panel.lines.push_back({{}, look.colour, table.rowCount() > 100 ? 1 : 1.8});
            }
            panel.lines.back().points.push_back(at);
            panel.dots.push_back({at,
                                  look.colour,
                                  look.glyph,
                                  table.rowCount() > 100 ? 0.0 : 4.0,
                                  table["warmup"].text(row) == "true",
                                  {},
                                  row});
        }
        continues = isKnown(at.y);
    }
    if (panel.dots.size() > dotsBefore) {
        chart.legend.push_back(look);
    }
}

/// A dot beyond the axis stands at its edge as an arrow, and a note gives the farthest value.
void markOffScale(Chart& chart) {
    Panel& panel = chart.panels.front();
    std::vector<double> beyond;
    for (Dot& dot : panel.dots) {
        if (!panel.y.range.contains(dot.at.y)) {
            const bool isAbove = beyond.emplace_back(dot.at.y) > panel.y.range.high;
            // The two series would otherwise have their arrows in one place.
            const double inset = dot.glyph == Glyph::Circle ? 0.025 : 0.065;
            dot.glyph = isAbove ? Glyph::Triangle : Glyph::TriangleDown;
            dot.radius = 4;
            dot.at.y = panel.y.valueAt(isAbove ? 1 - inset : inset);
        }
    }
    if (!beyond.empty()) {
        const double farthest =
            std::ranges::max(beyond, {}, [&panel](double value) { return std::abs(panel.y.fractionOf(value) - 0.5); });
        chart.notes.push_back(fmt::format("Arrows are warm-up beyond the axis, as far as {}.",
                                          panel.y.format ? formatDuration(farthest) : formatRounded(farthest)));
    }
}

} // namespace

ViewResult summariseIterations(Table table, std::string_view counted) {
    const Rows steady = Filter::equal("warmup", false).apply(table, table.allRows());
    ViewResult result{.inset = iterationStatistics(table, steady),
                      .title = "Iteration time",
                      .finding = iterationsFinding(table, steady, counted),
                      .x = "iteration",
                      .y = "time_us",
                      .identity = {"iteration"},
                      .trivial = table.rowCount() == 1};
    result.table = std::move(table);
    return result;
}

Chart drawIterations(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const Rows rows = table.allRows();
    // Warm-up does not count, so it does not set the scale.
    const Rows steady = Filter::equal("warmup", false).apply(table, rows);
    const Rows& counted = table[result.y].hasNumber(steady) ? steady : rows;
    std::vector<double> values = table[result.y].knownNumbers(counted);
    std::ranges::copy(table["comm_us"].knownNumbers(counted), std::back_inserter(values));
    std::erase(values, 0.0);
    const Distribution times(values);

    Chart chart{.panels = {Panel()}, .panelSize = {800, 380}, .describe = [table](std::size_t row) {
                    return describeIteration(table, row);
                }};
    Panel& panel = chart.panels.front();
    const Range iterations{table["iteration"].number(rows.front()), table["iteration"].number(rows.back())};
    const double room = std::max(0.5, (iterations.high - iterations.low) / 100);
    panel.x = {.title = "Iteration", .range = {iterations.low - room, iterations.high + room}, .wholeTicks = true};
    const bool isTime = result.y == "time_us";
    const std::string title = isTime ? "Time" : "Tokens/s/GPU";
    panel.y = axisAround(spec.isLog(false) ? title + " (log scale)" : title,
                         {knownOr(times.min(), 1), knownOr(times.max(), 1)}, spec.isLog(false));
    if (isTime) {
        panel.y.format = formatDurationPrecisely;
    }

    addIterationSeries(chart, table, result.y, {"whole iteration", paints::blue, LegendEntry::Sample::Dot});
    addIterationSeries(chart, table, "comm_us",
                       {"in logged calls", paints::vermilion, LegendEntry::Sample::Dot, Glyph::Square});
    markOffScale(chart);
    if (table["warmup"].text(0) == "true") {
        chart.legend.push_back({"warm-up", paints::muted, LegendEntry::Sample::HollowDot});
    }
    return chart;
}

} // namespace ringside
