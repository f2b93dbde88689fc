#include "core/views/common/comparison.h"
#include "ui/plot/scenes/series_looks.h"
#include "ui/plot/scenes/sweep_grid.h"

namespace ringside {
namespace {

QStringList describe(const Table& table, std::size_t row) {
    HoverText text(table["chosen"].at(row).known() ? table["chosen"].text(row) : "Not in the table");
    describePoint(text, table, row);
    text.add("Latency", table["time_us"].at(row), "µs").add("Fastest", table["best"].at(row));
    for (const auto& [name, column] :
         {std::pair{"Against the fastest", "regret_pct"}, {"Against the default", "vs_default_pct"}}) {
        if (const double percent = table[column].number(row); isKnown(percent)) {
            text.add(name, formatChange(percent));
        }
    }
    return text.lines();
}

} // namespace

Scene tuningScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Rows chosen = Filter::parse("chosen!=").apply(table, table.allRows());
    const SweepGrid grid(result);
    const SeriesLooks looks(result, chosen);
    const std::map<std::string, QString> letters = lettersOf(table["chosen"].distinct(chosen));
    Scene scene{.notes = {"A percentage is how far a cell's choice is behind the fastest strategy there."},
                .panels = {grid.emptyPanel()},
                .panelSize = grid.panelSize({72, 56}),
                .tallestPanel = grid.tallestPanel(),
                .describe = [table](std::size_t row) { return describe(table, row); }};
    for (Row row = 0; row < table.rowCount(); ++row) {
        Box& cell = scene.panels.front().boxes.emplace_back(grid.cellOf(row));
        const std::string strategy(table["chosen"].text(row));
        if (strategy.empty()) {
            cell.fill = colours().skipped;
            continue;
        }
        const double regret = table["regret_pct"].number(row);
        const QString behind = regret > 0 ? "\n" + plainText(formatChange(regret)) : "";
        cell.fill = looks[row].colour;
        cell.labels = {plainText(strategy) + behind, letters.at(strategy) + behind, letters.at(strategy)};
    }
    for (const auto& [strategy, letter] : letters) {
        scene.legend.push_back({letter + ": " + plainText(strategy),
                                looks[Filter::equal("chosen", strategy).apply(table, chosen).front()].colour});
    }
    if (chosen.size() < table.rowCount()) {
        scene.legend.push_back({"not in the table", colours().skipped});
    }
    return scene;
}

} // namespace ringside
