#include "core/base/units.h"
#include "core/catalog/strategies.h"
#include "core/table/statistics/distribution.h"
#include "core/views/sweep/points.h"
#include "core/views/sweep/tuning/choice.h"
#include "core/views/sweep/tuning/exclusions.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

void addPoint(const Table& pooled, RowSpan point, const std::string& chosen, TableBuilder& out) {
    const auto timeOf = [&](auto wanted) {
        const auto found = std::ranges::find_if(point, wanted, [&](Row row) { return pooled["strategy"].text(row); });
        return found == point.end() ? unknown : pooled["time_us"].number(*found);
    };
    const double chosenUs = timeOf([&chosen](std::string_view strategy) { return strategy == chosen; });
    const std::optional<Row> best = podiumOf(pooled, point, {}).best;
    out.addRow(chosen, chosenUs, best ? pooled["strategy"].text(*best) : "",
               percentBehind(chosenUs, best ? pooled["time_us"].number(*best) : unknown),
               percentBehind(chosenUs, timeOf(isLibraryStrategy)));
}

std::string findingOf(const Table& table) {
    const Distribution regrets(table["regret_pct"].knownNumbers(table.allRows()));
    if (regrets.count() == 0) {
        return "No point has a strategy that this table may choose.";
    }
    const Distribution changes(table["vs_default_pct"].knownNumbers(table.allRows()));
    return fmt::format("Over {}, the table is {} behind the fastest on average, and {} at worst. {}",
                       countOf(regrets.count(), "point"), formatPercent(regrets.mean()), formatPercent(regrets.max()),
                       changes.count() == 0 ? "The library's default was not measured."
                                            : fmt::format("It takes {} {} time than the library's default on average.",
                                                          formatPercent(std::abs(changes.mean())),
                                                          changes.mean() > 0 ? "more" : "less"));
}

Names caveatsOf(const Table& table, const TuningTarget& target, bool deterministic) {
    Names notes{"Where strategies tie, the table keeps that of the neighbouring size."};
    const RowSet covered = passingRows(table, table.everyRow(), target.covers);
    if (covered.size() < table.rowCount()) {
        notes.push_back(
            fmt::format("{} has no place for {}.", target.title, countOf(table.rowCount() - covered.size(), "point")));
    }
    if (const Rows open = Filter::equal("chosen", {}).apply(table, covered); !open.empty()) {
        notes.push_back(
            fmt::format("At {}, no strategy that the table may choose has a time.", countOf(open.size(), "point")));
    }
    for (const Value& chosen : table["chosen"].distinct(covered)) {
        if (target.spell(chosen.text()).empty()) {
            notes.push_back(
                fmt::format("Warning: {} cannot name {}, so it cannot be written.", target.title, chosen.text()));
        }
    }
    if (const Rows slower = Filter::parse("vs_default_pct>5").apply(table, covered); !slower.empty()) {
        notes.push_back(fmt::format("Warning: at {} the table is over {} slower than the library's default.",
                                    countOf(slower.size(), "point"), formatPercent(5)));
    }
    if (deterministic) {
        notes.emplace_back(
            "It keeps to strategies that passed the determinism test, and to Ringside's own kernels. Across a "
            "switch, results stay batch-invariant only between ONESHOT, ONESHOT_PULL and TWOSHOT, which add in one "
            "order.");
    }
    return notes;
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    const TuningTarget& target = tuningTargetNamed(spec.option("format"));
    const bool deterministic = !spec.option("deterministic").empty();
    ViewResult result = poolRepeats(subject, spec);
    const Table pooled = result.table;
    std::vector<bool> eligible = eligibleRows(subject, pooled, target, deterministic);
    result.notes = unionOf(result.notes, excludeUnsafeRows(subject, target, deterministic, eligible));
    const Names chosen = chooseStrategies(pooled, eligible, target);
    const Groups points(pooled, pointColumns(spec));
    TableBuilder entries({"chosen", "time_us", "best", "regret_pct", "vs_default_pct"});
    for (const RowSpan point : points) {
        addPoint(pooled, point, chosen[point.front()], entries);
    }
    result.table = pooled.select(pointColumns(spec)).take(points.firstRows());
    result.table.setAll(entries.finish());
    result.series = "chosen";
    result.title = fmt::format("{}: the strategy at each point", target.title);
    result.finding = findingOf(result.table);
    result.notes = unionOf(result.notes, caveatsOf(result.table, target, deterministic));
    result.trivial = pooled["strategy"].distinct(pooled.allRows()).size() < 2 ||
                     result.table["chosen"].distinct(result.table.allRows()).empty();
    result.key = result.table.take({});

    Choice format{"format", "For", {}, std::string(target.name)};
    for (const TuningTarget& other : tuningTargets()) {
        format.values.emplace_back(other.name, other.title);
    }
    result.choices = {
        format,
        {"deterministic", "Strategies", {{"", "all"}, {"true", "deterministic only"}}, spec.option("deterministic")}};
    return result;
}

/// Whatever the axes, so that a figure has the whole line along which ties are settled.
Names sliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return without(pointColumns({}), {"tokens", "hidden", "bytes"});
}

bool hasChoice(const Datasets& sweeps) {
    Names strategies;
    for (const auto& sweep : sweeps) {
        for (const Value& strategy : sweep->table["strategy"].distinct(sweep->table.allRows())) {
            addOnce(strategies, strategy.text());
        }
    }
    return strategies.size() > 1;
}

} // namespace

View tuningView() {
    View view = sweepView("tuning", "Tuning", analyse);
    view.takesAxes = view.takesBy = false;
    view.sliceColumns = sliceColumns;
    view.suits = hasChoice;
    return view;
}

} // namespace ringside
