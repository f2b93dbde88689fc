#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "ui/plot/scenes/sweep_grid.h"

#include <algorithm>

namespace ringside {
namespace {

/// The worst that is known of a row.
LegendEntry verdictOf(const Table& table, Row row) {
    const std::string_view outcome = table["status"].text(row);
    if (outcome != status::ok) {
        return outcome == status::skipped ? skippedEntry() : failedEntry();
    }
    if (table["repeatable"].text(row) == "false") {
        return {"not repeatable", colours().vermilion.darker(135)};
    }
    if (table["rank_consistent"].text(row) == "false") {
        return {"differs between ranks", colours().vermilion};
    }
    if (table["batch_invariant"].text(row) == "false") {
        return {"not batch-invariant", blend(colours().paper, colours().vermilion, 0.38)};
    }
    return table["repeatable"].at(row).known()
               ? LegendEntry{"no difference seen", blend(colours().paper, colours().blue, 0.3)}
               : LegendEntry{"not tested", colours().grid};
}

QStringList overheadLabels(const Table& table, Row row) {
    const double percent = table["overhead_pct"].number(row);
    if (!isKnown(percent)) {
        return {};
    }
    QStringList labels = cellNumber(std::round(std::abs(percent)));
    for (QString& label : labels) {
        label.prepend(percent <= -0.5 ? "−" : "").prepend(percent >= 0.5 ? "+" : "");
    }
    return labels;
}

QStringList describe(const Table& table, std::size_t row) {
    HoverText text(table["strategy"].text(row));
    describePoint(text, table, row);
    text.add("Latency", table["time_us"].at(row), "µs");
    for (const auto& [name, column] :
         {std::pair{"Overhead", "overhead_pct"}, {"Saved against RS_AG", "speedup_vs_rs_ag_pct"}}) {
        if (const double percent = table[column].number(row); isKnown(percent)) {
            text.add(name, formatPercent(percent));
        }
    }
    text.add("Repeatable", table["repeatable"].at(row)).add("Same on all ranks", table["rank_consistent"].at(row));
    text.add("Batch-invariant", table["batch_invariant"].at(row))
        .add("Largest difference", table["max_abs_diff"].at(row));
    return text.add("Reason", table["reason"].at(row)).lines();
}

} // namespace

Scene determinismScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    // Strategies take the place of the second axis, whose values become the panels.
    ViewResult byStrategy = result;
    byStrategy.y = "strategy";
    const SweepGrid grid(byStrategy);
    const Panel sizes = SweepGrid(result).emptyPanel();
    Scene scene{.panelSize = grid.panelSize({62, 30}),
                .tallestPanel = grid.tallestPanel(),
                .linked = true,
                .describe = [table](std::size_t row) { return describe(table, row); }};
    for (const RowSpan rows : Groups(table, {result.y})) {
        const QString size = sizes.y.cellNames.at(std::ssize(scene.panels));
        Panel& panel = scene.panels.emplace_back(grid.emptyPanel());
        panel.title = sizes.y.title + " " + size;
        for (const Row row : rows) {
            const LegendEntry verdict = verdictOf(table, row);
            Box& cell = panel.boxes.emplace_back(grid.cellOf(row));
            cell.fill = verdict.colour;
            cell.crossed = verdict.sample == LegendEntry::Sample::CrossedBox;
            cell.labels = overheadLabels(table, row);
            if (std::ranges::count(scene.legend, verdict.text, &LegendEntry::text) == 0) {
                scene.legend.push_back(verdict);
            }
        }
    }
    return scene;
}

} // namespace ringside
