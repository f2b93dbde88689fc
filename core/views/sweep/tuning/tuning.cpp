#include "core/base/units.h"
#include "core/catalog/strategies.h"
#include "core/chart/hover_text.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/series_looks.h"
#include "core/views/common/comparison.h"
#include "core/views/sweep/grid.h"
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
    // Where several runs have the library's own choice, that of the chosen strategy's run counts.
    const std::string_view run = std::string_view(chosen).substr(bareStrategy(chosen).size());
    const auto isDefault = [](std::string_view strategy) { return isLibraryStrategy(bareStrategy(strategy)); };
    const double defaultUs =
        knownOr(timeOf([&](std::string_view strategy) { return isDefault(strategy) && strategy.ends_with(run); }),
                timeOf(isDefault));
    const std::optional<Row> best = podiumOf(pooled, point, {}).best;
    out.addRow(chosen, chosenUs, best ? pooled["strategy"].text(*best) : "",
               percentBehind(chosenUs, best ? pooled["time_us"].number(*best) : unknown),
               percentBehind(chosenUs, defaultUs));
}

std::string tuningFinding(const Table& table) {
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

Messages caveatsOf(const Table& table, const TuningTarget& target, bool deterministic) {
    Messages notes{"Where strategies tie, the table keeps that of the neighbouring size."};
    const RowSet covered = passingRows(table, table.everyRow(), target.covers);
    if (covered.size() < table.rowCount()) {
        notes.emplace_back(
            fmt::format("{} has no place for {}.", target.title, countOf(table.rowCount() - covered.size(), "point")));
    }
    if (const Rows open = Filter::equal("chosen", {}).apply(table, covered); !open.empty()) {
        notes.emplace_back(
            fmt::format("At {}, no strategy that the table may choose has a time.", countOf(open.size(), "point")));
    }
    for (const Value& chosen : table["chosen"].distinct(covered)) {
        if (target.spell(chosen.text()).empty()) {
            notes.push_back(Message::warning(
                fmt::format("{} cannot name {}, so it cannot be written.", target.title, chosen.text())));
        }
    }
    if (const Rows slower = Filter::parse("vs_default_pct>5").apply(table, covered); !slower.empty()) {
        notes.push_back(Message::warning(fmt::format("at {} the table is over {} slower than the library's default.",
                                                     countOf(slower.size(), "point"), formatPercent(5))));
    }
    if (deterministic) {
        notes.emplace_back(
            "It keeps to strategies that passed the determinism test, and to Ringside's own kernels. Across a "
            "switch, results stay batch-invariant only between ONESHOT, ONESHOT_PULL and TWOSHOT, which add in one "
            "order.");
    }
    return notes;
}

ViewResult analyseTuning(const Subject& subject, const ViewSpec& spec) {
    const TuningTarget& target = tuningTargetNamed(spec.option("format"));
    const bool deterministic = !spec.option("deterministic").empty();
    ViewResult result = poolRepeats(subject, spec);
    const Table pooled = result.table;
    std::vector<bool> eligible = eligibleRows(subject, pooled, target, deterministic);
    addAll(result.notes, messagesOf(excludeUnsafeRows(subject, target, deterministic, eligible)));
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
    result.finding = tuningFinding(result.table);
    addAll(result.notes, caveatsOf(result.table, target, deterministic));
    result.trivial = pooled["strategy"].distinct(pooled.allRows()).size() < 2 ||
                     result.table["chosen"].distinct(result.table.allRows()).empty();
    result.key = result.table.take({});

    return result;
}

/// Whatever the axes, so that a figure has the whole line along which ties are settled.
Names tuningSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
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

Names describeChoice(const Table& table, std::size_t row) {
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

Chart drawTuning(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Rows chosen = Filter::parse("chosen!=").apply(table, table.allRows());
    const SweepGrid grid(result);
    const SeriesLooks looks(result, chosen);
    const std::map<std::string, std::string> letters = lettersOf(table["chosen"].distinct(chosen));
    Chart chart{.notes = {"A percentage is how far a cell's choice is behind the fastest strategy there."},
                .panels = {grid.emptyPanel()},
                .panelSize = grid.panelSize({72, 56}),
                .tallestPanel = grid.tallestPanel(),
                .describe = [table](std::size_t row) { return describeChoice(table, row); }};
    for (Row row = 0; row < table.rowCount(); ++row) {
        Box& cell = chart.panels.front().boxes.emplace_back(grid.cellOf(row));
        const std::string strategy(table["chosen"].text(row));
        if (strategy.empty()) {
            cell.fill = paints::skipped;
            continue;
        }
        const double regret = table["regret_pct"].number(row);
        const std::string behind = regret > 0 ? "\n" + printable(formatChange(regret)) : "";
        cell.fill = looks[row].colour;
        cell.labels = {printable(strategy) + behind, letters.at(strategy) + behind, letters.at(strategy)};
    }
    for (const auto& [strategy, letter] : letters) {
        chart.legend.push_back({letter + ": " + printable(strategy),
                                looks[Filter::equal("chosen", strategy).apply(table, chosen).front()].colour});
    }
    if (chosen.size() < table.rowCount()) {
        chart.legend.push_back({"not in the table", paints::skipped});
    }
    return chart;
}

} // namespace

View tuningView() {
    Option format{.key = "format", .title = "For", .help = "What the table is for", .placeholder = "FORMAT"};
    for (const TuningTarget& target : tuningTargets()) {
        format.values.emplace_back(target.name, target.title);
    }
    format.offer = [](Choice& choice, const Subject& /*subject*/, const ViewSpec& spec, const ViewResult& /*result*/) {
        choice.current = tuningTargetNamed(spec.option("format")).name;
    };
    View view = sweepView("tuning", "Tuning", analyseTuning, drawTuning);
    view.sliceColumns = tuningSliceColumns;
    view.sliceApart = nullptr;
    view.suits = hasChoice;
    view.options = {format,
                    mergeOption(),
                    {"deterministic",
                     "Strategies",
                     "Choose only strategies that are known to be deterministic",
                     Option::Type::OneOf,
                     {{"", "all"}, {"true", "deterministic only"}}},
                    {.key = "sm",
                     .help = "The GPU architecture that names the table",
                     .type = Option::Type::Number,
                     .placeholder = "N"}};
    view.actions = {Action::SaveTuningTable};
    return view;
}

} // namespace ringside
