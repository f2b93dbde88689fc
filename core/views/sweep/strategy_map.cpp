#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/series_looks.h"
#include "core/views/sweep/grid.h"
#include "core/views/sweep/points.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

void addWinner(const ViewResult& pooled, const Podium& podium, TableBuilder& winners) {
    const Column& names = pooled.table[pooled.series];
    const Column& times = pooled.table["time_us"];
    if (!podium.best) {
        winners.addRow("", unknown, "", unknown, "");
    } else if (!podium.runnerUp) {
        winners.addRow(names.text(*podium.best), times.number(*podium.best), "", unknown, false);
    } else {
        const double bestUs = times.number(*podium.best);
        const double nextUs = times.number(*podium.runnerUp);
        const Column& spreads = pooled.table["spread_us"];
        const double spreadUs = std::fmax(spreads.number(*podium.best), spreads.number(*podium.runnerUp));
        const double margin = percentBehind(nextUs, bestUs);
        winners.addRow(names.text(*podium.best), bestUs, names.text(*podium.runnerUp), margin,
                       isKnown(spreadUs) ? nextUs - bestUs <= spreadUs : margin < assumedNoisePercent);
    }
}

/// `best wins share_pct`, most wins first.
Table tallyWins(const Table& map, RowSpan decided) {
    const Groups byWinner(map, decided, {"best"});
    std::vector<RowSpan> winners(byWinner.begin(), byWinner.end());
    std::ranges::stable_sort(winners, std::greater(), &RowSpan::size);
    TableBuilder tally({"best", "wins", "share_pct"});
    for (const RowSpan won : winners) {
        tally.addRow(map["best"].text(won.front()), won.size(),
                     100.0 * static_cast<double>(won.size()) / static_cast<double>(decided.size()));
    }
    return tally.finish();
}

std::string strategyMapFinding(const Table& map, const Table& tally, RowSpan decided) {
    if (decided.empty()) {
        return "No point has a winner.";
    }
    if (map["runner_up"].distinct(decided).empty()) {
        return "No point has two strategies to compare.";
    }
    Names parts{fmt::format("{} is fastest at {} of {}", tally["best"].text(0), tally["wins"].number(0),
                            countOf(decided.size(), "point"))};
    for (Row row = 1; row < std::min<std::size_t>(tally.rowCount(), 4); ++row) {
        parts.push_back(fmt::format("{} at {}", tally["best"].text(row), tally["wins"].number(row)));
    }
    const std::size_t ties = Filter::equal("tie", true).apply(map, decided).size();
    return join(parts, ", ") +
           (ties > 0 ? fmt::format("; {} of the {} {}.", ties, decided.size(), ties == 1 ? "is a tie" : "are ties")
                     : ".");
}

/// Empty unless one strategy wins every point of the smallest few sizes, and not all the others too.
std::string smallSizesFinding(const Table& map, RowSpan decided) {
    if (!map.has("bytes")) {
        return {};
    }
    const Groups bySize(map, Filter::parse("bytes>=0").apply(map, decided), {"bytes"});
    std::size_t held = 0;
    while (held < bySize.size() &&
           map["best"].distinct(bySize[held]) == std::vector{map["best"].at(bySize[0].front())}) {
        ++held;
    }
    return held < 2 || held == bySize.size() ? ""
                                             : fmt::format("{} wins up to {}.", map["best"].text(bySize[0].front()),
                                                           formatBytes(map["bytes"].number(bySize[held - 1].front())));
}

std::string autoFinding(const Table& pooled, const Groups& points, const Table& map) {
    std::vector<double> regrets;
    for (std::size_t point = 0; point < points.size(); ++point) {
        for (const Row row : points[point]) {
            if (const double regret = percentBehind(pooled["time_us"].number(row), map["best_time_us"].number(point));
                isKnown(regret) && isAuto(pooled["strategy"].text(row))) {
                regrets.push_back(regret);
            }
        }
    }
    const double mean = Distribution(regrets).mean();
    return isKnown(mean)
               ? fmt::format("AUTO {} {} on average.", mean < 0 ? "gains" : "loses", formatPercent(std::abs(mean)))
               : "";
}

ViewResult analyseStrategyMap(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = poolRepeats(subject, spec);
    const Table& pooled = result.table;
    const Groups points(pooled, pointColumns(spec));
    TableBuilder winners({"best", "best_time_us", "runner_up", "margin_pct", "tie"});
    for (const RowSpan point : points) {
        addWinner(result, podiumOf(pooled, point, spec), winners);
    }

    const Rows all = pooled.allRows();
    if (const std::size_t lost = Filter::parse("status=wrong,failed").apply(pooled, all).size(); lost > 0) {
        result.notes.emplace_back(
            fmt::format("{} failed or gave a wrong result, and cannot win.", countOf(lost, "measurement")));
    }
    result.notes.emplace_back(
        pooled["spread_us"].knownNumbers(all).empty()
            ? fmt::format("The file has no spread, so a lead under {} is a tie.", formatPercent(assumedNoisePercent))
            : "A lead within the interquartile range of either time is a tie.");

    Table map = pooled.select(pointColumns(spec)).take(points.firstRows());
    map.setAll(winners.finish());
    if (pooled.has("doubt")) {
        // A doubt about any competitor is one about the winner.
        map.set("doubt", computeColumn(points.size(), [&](Row point) {
                    const std::vector<Value> found = pooled["doubt"].distinct(points[point]);
                    return found.empty() ? Value() : found.front();
                }));
    }
    const Rows decided = Filter::parse("best!=").apply(map, map.allRows());
    result.key = tallyWins(map, decided);
    result.trivial = map["runner_up"].distinct(decided).empty();
    result.finding = join({strategyMapFinding(map, result.key, decided), smallSizesFinding(map, decided),
                           spec.by.empty() ? autoFinding(pooled, points, map) : ""},
                          " ");
    result.title =
        "Fastest " + (spec.by.empty() ? "strategy" : join(spec.by, " and ")) + ", and its lead over the next";
    result.series = "best";
    result.table = map;
    return result;
}

Paint tieFill(Paint winner) {
    return winner.tint(0.32);
}

Names describeWinner(const Table& map, std::size_t row) {
    const Value best = map["best"].at(row);
    HoverText text(best.known() ? best.text() + (map["tie"].text(row) == "true" ? ", in a tie" : "") : "No winner");
    describePoint(text, map, row);
    text.add("Latency", map["best_time_us"].at(row), "µs").add("Runner-up", map["runner_up"].at(row));
    if (const double margin = map["margin_pct"].number(row); isKnown(margin)) {
        text.add("Runner-up is behind by", formatRounded(margin), "%");
    }
    return text.lines();
}

Chart drawStrategyMap(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& map = result.table;
    const SweepGrid grid(result);
    const SeriesLooks looks(result, map.allRows());
    const std::map<std::string, std::string> letters = lettersOf(map["best"].distinct(map.allRows()));
    Chart chart{.panels = {grid.emptyPanel()},
                .panelSize = grid.panelSize({72, 56}),
                .tallestPanel = grid.tallestPanel(),
                .describe = [map](std::size_t row) { return describeWinner(map, row); }};

    bool anyTie = false;
    for (Row row = 0; row < map.rowCount(); ++row) {
        Box& cell = chart.panels.front().boxes.emplace_back(grid.cellOf(row));
        const std::string best(map["best"].text(row));
        if (best.empty()) {
            cell.fill = paints::grid;
            cell.labels = {"no winner", "none", "none", "–"};
            continue;
        }
        const bool tie = map["tie"].text(row) == "true";
        const double margin = map["margin_pct"].number(row);
        std::string lead = isKnown(margin) ? "+" + printable(formatPercent(margin)) : "alone";
        lead = tie ? "tie" : lead;
        anyTie = anyTie || tie;
        cell.fill = tie ? tieFill(looks[row].colour) : looks[row].colour;
        const std::string& letter = letters.at(best);
        cell.labels = {join({printable(best), lead}, "\n"), join({letter, lead}, "\n"), join({letter, lead}, " "),
                       tie ? lowerCase(letter) : letter};
    }

    const Table& tally = result.key;
    for (Row row = 0; row < tally.rowCount(); ++row) {
        const std::string name(tally["best"].text(row));
        chart.legend.push_back(
            {letters.at(name) +
                 printable(fmt::format(": {} ({} of points)", name, formatPercent(tally["share_pct"].number(row)))),
             looks[Filter::equal("best", name).apply(map, map.allRows()).front()].colour});
    }
    if (anyTie) {
        chart.legend.push_back({"faint or lower case: a tie", tieFill(paints::muted)});
    }
    return chart;
}

} // namespace

View strategyMapView() {
    View view = sweepView("strategy-map", "Strategy map", analyseStrategyMap, drawStrategyMap);
    view.isLive = true;
    return view;
}

} // namespace ringside
