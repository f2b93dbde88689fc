#include "ui/plot/scenes/series_looks.h"
#include "ui/plot/scenes/sweep_grid.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

QColor tieFill(const QColor& winner) {
    return blend(winner, colours().paper, 0.68);
}

QStringList describeWinner(const Table& map, std::size_t row) {
    const Value best = map["best"].at(row);
    HoverText text(best.known() ? best.text() + (map["tie"].text(row) == "true" ? ", in a tie" : "") : "No winner");
    describePoint(text, map, row);
    text.add("Latency", map["best_time_us"].at(row), "µs").add("Runner-up", map["runner_up"].at(row));
    if (const double margin = map["margin_pct"].number(row); isKnown(margin)) {
        text.add("Runner-up is behind by", formatRounded(margin), "%");
    }
    return text.lines();
}

} // namespace

Scene strategyMapScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& map = result.table;
    const SweepGrid grid(result);
    const SeriesLooks looks(result, map.allRows());
    const std::map<std::string, QString> letters = lettersOf(map["best"].distinct(map.allRows()));
    Scene scene{.panels = {grid.emptyPanel()},
                .panelSize = grid.panelSize({72, 56}),
                .tallestPanel = grid.tallestPanel(),
                .describe = [map](std::size_t row) { return describeWinner(map, row); }};

    bool anyTie = false;
    for (Row row = 0; row < map.rowCount(); ++row) {
        Box& cell = scene.panels.front().boxes.emplace_back(grid.cellOf(row));
        const std::string best(map["best"].text(row));
        if (best.empty()) {
            cell.fill = colours().grid;
            cell.labels = {"no winner", "none", "none", "–"};
            continue;
        }
        const bool tie = map["tie"].text(row) == "true";
        const double margin = map["margin_pct"].number(row);
        QString lead = isKnown(margin) ? "+" + plainText(formatPercent(margin)) : "alone";
        lead = tie ? "tie" : lead;
        anyTie = anyTie || tie;
        cell.fill = tie ? tieFill(looks[row].colour) : looks[row].colour;
        const QString& letter = letters.at(best);
        cell.labels = {plainText(best) + "\n" + lead, letter + "\n" + lead, letter + " " + lead,
                       tie ? letter.toLower() : letter};
    }

    const Table& tally = result.extra;
    for (Row row = 0; row < tally.rowCount(); ++row) {
        const std::string name(tally["best"].text(row));
        scene.legend.push_back(
            {letters.at(name) +
                 plainText(fmt::format(": {} ({} of points)", name, formatPercent(tally["share_pct"].number(row)))),
             looks[Filter::equal("best", name).apply(map, map.allRows()).front()].colour});
    }
    if (anyTie) {
        scene.legend.push_back({"faint or lower case: a tie", tieFill(colours().muted)});
    }
    return scene;
}

} // namespace ringside
