#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/scenes.h"
#include "ui/plot/ticks.h"

namespace ringside {
namespace {

QStringList describe(const Table& table, std::size_t row) {
    HoverText text("Iteration " + table["iteration"].at(row).toString() +
                   (table["warmup"].text(row) == "true" ? " (warm-up)" : ""));
    return text.add("Time", table["time_us"].number(row) / 1000, "ms")
        .add("In logged calls", table["comm_us"].number(row) / 1000, "ms")
        .add("Their share", std::round(1000 * table["comm_us"].number(row) / table["time_us"].number(row)) / 10, "%")
        .lines();
}

/// The line breaks where a time is unknown.
void addSeries(Scene& scene, const Table& table, const char* column, const LegendEntry& look) {
    Panel& panel = scene.panels.front();
    const std::size_t dotsBefore = panel.dots.size();
    bool continues = false;
    for (Row row = 0; row < table.rowCount(); ++row) {
        const QPointF at(table["iteration"].number(row), table[column].number(row));
        if (isKnown(at.y())) {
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
        continues = isKnown(at.y());
    }
    if (panel.dots.size() > dotsBefore) {
        scene.legend.push_back(look);
    }
}

} // namespace

Scene iterationsScene(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const Rows rows = table.allRows();
    std::vector<double> values = table["time_us"].knownNumbers(rows);
    std::ranges::copy(table["comm_us"].knownNumbers(rows), std::back_inserter(values));
    std::erase(values, 0.0);
    const Distribution times(values);

    Scene scene{.panels = {Panel()}, .panelSize = {800, 380}, .lineChart = true, .describe = [table](std::size_t row) {
                    return describe(table, row);
                }};
    Panel& panel = scene.panels.front();
    const Range iterations{table["iteration"].number(rows.front()), table["iteration"].number(rows.back())};
    const double room = std::max(0.5, (iterations.high - iterations.low) / 100);
    panel.x = {.title = "Iteration", .range = {iterations.low - room, iterations.high + room}, .wholeTicks = true};
    panel.y = axisAround(spec.logScale == true ? "Time (log scale)" : "Time",
                         {knownOr(times.min(), 1), knownOr(times.max(), 1)}, spec.logScale == true);
    panel.y.format = formatDurationPrecisely;

    addSeries(scene, table, "time_us", {"whole iteration", colours().blue, LegendEntry::Sample::Dot});
    addSeries(scene, table, "comm_us",
              {"in logged calls", colours().vermilion, LegendEntry::Sample::Dot, Glyph::Square});
    if (table["warmup"].text(0) == "true") {
        scene.legend.push_back({"warm-up", colours().muted, LegendEntry::Sample::HollowDot});
    }
    return scene;
}

} // namespace ringside
