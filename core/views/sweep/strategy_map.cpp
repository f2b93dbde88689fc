#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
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

std::string findingOf(const Table& map, const Table& tally, RowSpan decided) {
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
        for (const Row row : Filter::equal("strategy", "AUTO").apply(pooled, points[point])) {
            if (const double regret = percentBehind(pooled["time_us"].number(row), map["best_time_us"].number(point));
                isKnown(regret)) {
                regrets.push_back(regret);
            }
        }
    }
    const double mean = Distribution(regrets).mean();
    return isKnown(mean)
               ? fmt::format("AUTO {} {} on average.", mean < 0 ? "gains" : "loses", formatPercent(std::abs(mean)))
               : "";
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = poolRepeats(subject, spec);
    const Table& pooled = result.table;
    const Groups points(pooled, pointColumns(spec));
    TableBuilder winners({"best", "best_time_us", "runner_up", "margin_pct", "tie"});
    for (const RowSpan point : points) {
        addWinner(result, podiumOf(pooled, point, spec), winners);
    }

    const Rows all = pooled.allRows();
    if (const std::size_t lost = Filter::parse("status=wrong,failed").apply(pooled, all).size(); lost > 0) {
        result.notes.push_back(
            fmt::format("{} failed or gave a wrong result, and cannot win.", countOf(lost, "measurement")));
    }
    result.notes.push_back(
        pooled["spread_us"].knownNumbers(all).empty()
            ? fmt::format("The file has no spread, so a lead under {} is a tie.", formatPercent(assumedNoisePercent))
            : "A lead within the interquartile range of either time is a tie.");

    Table map = pooled.select(pointColumns(spec)).take(points.firstRows());
    map.setAll(winners.finish());
    const Rows decided = Filter::parse("best!=").apply(map, map.allRows());
    result.key = result.extra = tallyWins(map, decided);
    result.trivial = map["runner_up"].distinct(decided).empty();
    result.finding = join({findingOf(map, result.extra, decided), smallSizesFinding(map, decided),
                           spec.by.empty() ? autoFinding(pooled, points, map) : ""},
                          " ");
    result.title =
        "Fastest " + (spec.by.empty() ? "strategy" : join(spec.by, " and ")) + ", and its lead over the next";
    result.series = "best";
    result.table = map;
    return result;
}

} // namespace

View strategyMapView() {
    return sweepView("strategy-map", "Strategy map", analyse);
}

} // namespace ringside
