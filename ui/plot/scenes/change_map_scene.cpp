#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/common/comparison.h"
#include "ui/plot/scenes/comparison_scenes.h"
#include "ui/plot/scenes/sweep_grid.h"

#include <algorithm>

namespace ringside {
namespace {

void fillCell(Box& cell, const Table& changes, Row row, const ColourBar& bar) {
    const double percent = changes["change_pct"].number(row);
    const std::string_view verdict = changes["verdict"].text(row);
    if (!isKnown(percent)) {
        cell.fill = colours().skipped;
        cell.crossed = verdict == "worse";
    } else if (verdict == "same") {
        cell.fill = changeRamp(0.5);
        cell.labels = {"same", "="};
    } else {
        // Even the least change must not look like none.
        cell.fill = bar.colourOf(std::copysign(std::max(std::abs(percent), 0.12 * bar.axis.range.high), percent));
        cell.labels = {plainText(formatChange(percent)),
                       (percent > 0 ? "+" : "−") + cellNumber(std::abs(percent)).back()};
    }
}

} // namespace

Scene changeMapScene(const ViewResult& result) {
    const Table& table = result.table;
    const Distribution changes(table["change_pct"].knownNumbers(table.allRows()));
    const double reach =
        std::clamp(std::ceil(knownOr(std::max(changes.max(), -changes.min()), 0) / 10) * 10, 20.0, 100.0);
    const ColourBar bar{{"Change (%)", Axis::Scale::Linear, {-reach, reach}}, changeRamp};
    const SweepGrid grid(result);
    Scene scene{
        .legend = {{"faster", changeRamp(0.15)}, {"within the noise", changeRamp(0.5)}, {"slower", changeRamp(0.85)}},
        .colourBar = bar,
        .panelSize = grid.panelSize({44, 30}),
        .tallestPanel = grid.tallestPanel(),
        .linked = true,
        .describe = [result](std::size_t row) { return describeChange(result, result.identity, row); }};
    for (const RowSpan rows : Groups(table, {result.series})) {
        Panel& panel = scene.panels.emplace_back(grid.emptyPanel());
        panel.title = plainText(table[result.series].text(rows.front()));
        for (const Row row : rows) {
            fillCell(panel.boxes.emplace_back(grid.cellOf(row)), table, row, bar);
        }
    }
    const Rows unmeasured = Filter::equal("change_pct", {}).apply(table, table.allRows());
    if (!Filter::equal("verdict", "missing").apply(table, unmeasured).empty()) {
        scene.legend.push_back({"on one side only", colours().skipped});
    }
    if (!Filter::equal("verdict", "worse").apply(table, unmeasured).empty()) {
        scene.legend.push_back(failedEntry());
    }
    return scene;
}

} // namespace ringside
