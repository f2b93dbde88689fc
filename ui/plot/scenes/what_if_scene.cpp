#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/scenes.h"
#include "ui/plot/ticks.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

QStringList describe(const Table& table, std::size_t row) {
    return HoverText(table["strategy"].text(row))
        .add("Logged", formatDurationPrecisely(table["logged_us"].number(row)))
        .add("Predicted", formatDurationPrecisely(table["predicted_us"].number(row)))
        .add("Calls covered", table["calls"].at(row))
        .add("Share of the logged time", formatPercent(table["covered_pct"].number(row)))
        .lines();
}

} // namespace

Scene whatIfScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    Rows rows = Filter::parse("calls>0").apply(table, table.allRows());
    if (rows.empty()) {
        return {};
    }
    std::ranges::stable_sort(rows, {}, [&table](Row row) {
        return std::pair(-table["covered_pct"].number(row), table["predicted_us"].number(row));
    });
    // With room for the labels, of which that of the logged time is the longer.
    const double widest = std::max(1.35 * Distribution(table["logged_us"].knownNumbers(rows)).max(),
                                   1.05 * Distribution(table["predicted_us"].knownNumbers(rows)).max());
    const auto count = static_cast<double>(rows.size());
    Panel panel{.x = axisAround("Total time in the calls that are covered", {0, widest}, false),
                .y = {"", Axis::Scale::Cells, {-0.5, count - 0.5}}};
    panel.x.format = formatDurationPrecisely;
    const QColor loggedColour = blend(colours().paper, colours().vermilion, 0.45);
    double y = count;
    for (const Row row : rows) {
        y -= 1;
        const double loggedUs = table["logged_us"].number(row);
        const double predictedUs = table["predicted_us"].number(row);
        panel.y.cellNames.prepend(plainText(table["strategy"].text(row)));
        panel.boxes.push_back({QRectF(0, y + 0.02, loggedUs, 0.36), loggedColour});
        panel.boxes.push_back({QRectF(0, y - 0.38, predictedUs, 0.36), colours().blue});
        panel.boxes.push_back({.area = QRectF(0, y - 0.5, panel.x.range.high, 1), .id = row});
        panel.labels.push_back({{loggedUs, y + 0.2},
                                plainText(fmt::format("{}, {} of the log", formatDuration(loggedUs),
                                                      formatPercent(table["covered_pct"].number(row)))),
                                Qt::AlignLeft});
        panel.labels.push_back({{predictedUs, y - 0.2}, plainText(formatDuration(predictedUs)), Qt::AlignLeft, true});
    }
    return {.legend = {{"logged, above", loggedColour}, {"predicted", colours().blue}},
            .panels = {panel},
            .panelSize = {820, 50 + 42 * count},
            .tallestPanel = 60 + 60 * count,
            .describe = [table](std::size_t row) { return describe(table, row); }};
}

} // namespace ringside
