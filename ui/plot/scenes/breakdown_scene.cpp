#include "core/table/statistics/distribution.h"
#include "ui/plot/scenes/series_looks.h"
#include "ui/plot/ticks.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t mostBars = 20;

std::string nameOf(const Table& table, std::size_t row) {
    return join(
        {table["op"].at(row).toString(), table["group"].at(row).toString(), formatBytes(table["bytes"].number(row))},
        " · ");
}

QStringList describe(const Table& table, std::size_t row) {
    return HoverText(nameOf(table, row))
        .add("Calls", table["count"].at(row))
        .add("Total", formatDurationPrecisely(table["total_us"].number(row)))
        .add("Mean", formatDuration(table["total_us"].number(row) / table["count"].number(row)))
        .add("Share", formatPercent(table["share_pct"].number(row)))
        .lines();
}

} // namespace

Scene breakdownScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Rows all = table.allRows();
    const RowSpan drawn = RowSpan(all).first(std::min(all.size(), mostBars));
    const SeriesLooks looks(result, drawn);
    const auto bars = static_cast<double>(drawn.size());
    Panel panel{.x = axisAround("Total time in calls", {0, 1.1 * knownOr(table["total_us"].number(0), 0)}, false),
                .y = {"", Axis::Scale::Cells, {-0.5, bars - 0.5}}};
    panel.x.format = formatDurationPrecisely;
    for (const Row row : drawn) {
        const double y = bars - 1 - row;
        const double totalUs = knownOr(table["total_us"].number(row), 0);
        panel.y.cellNames.prepend(plainText(nameOf(table, row)));
        panel.boxes.push_back({QRectF(0, y - 0.36, totalUs, 0.72), looks[row].colour});
        panel.boxes.push_back({.area = QRectF(0, y - 0.5, panel.x.range.high, 1), .id = row});
        panel.labels.push_back({{totalUs, y}, plainText(formatPercent(table["share_pct"].number(row))), Qt::AlignLeft});
    }
    Scene scene{.panels = {panel},
                .panelSize = {820, 40 + 24 * bars},
                .tallestPanel = 50 + 44 * bars,
                .describe = [table](std::size_t row) { return describe(table, row); }};
    if (const RowSpan rest = RowSpan(all).subspan(drawn.size()); !rest.empty()) {
        scene.notes << plainText(fmt::format("Not drawn: {} with {} together.", countOf(rest.size(), "smaller part"),
                                             formatPercent(Distribution(table["share_pct"].knownNumbers(rest)).sum())));
    }
    return scene;
}

} // namespace ringside
