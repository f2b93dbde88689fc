#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/catalog/strategies.h"
#include "core/chart/hover_text.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/sweep/grid.h"
#include "core/views/sweep/points.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

const Names properties{"repeatable", "rank_consistent", "batch_invariant"};

/// False if it is false in any row; else true if it is true in any; else unknown.
Value holdsIn(const Table& table, const std::string& property, RowSpan rows) {
    const std::vector<Value> found = table.has(property) ? table[property].distinct(rows) : std::vector<Value>();
    return found.empty() ? Value() : Value(std::ranges::count(found, Value(true)) == std::ssize(found));
}

void addProperties(const Subject& subject, const ViewSpec& spec, Table& pooled) {
    const Table& table = subject.table;
    TableBuilder found(unionOf(properties, {"max_abs_diff"}));
    for (const RowSpan rows : repeatsOf(subject, spec)) {
        found.addRow(holdsIn(table, properties[0], rows), holdsIn(table, properties[1], rows),
                     holdsIn(table, properties[2], rows),
                     table.has("max_abs_diff") ? Distribution(table["max_abs_diff"].knownNumbers(rows)).max()
                                               : unknown);
    }
    pooled.setAll(found.finish());
}

/// For each row, the time of the baseline at its point and from its file, and with its settings if there is such a one.
std::vector<double> baselineUs(const ViewResult& pooled, const ViewSpec& spec, bool (*isBaseline)(std::string_view)) {
    const Table& table = pooled.table;
    std::vector<double> times(table.rowCount(), unknown);
    const Names ofFile = unionOf(pointColumns(spec), {"source"});
    Names settings = pooled.keptApartBy;
    std::erase_if(settings, [&table](const std::string& column) { return !table.has(column); });
    for (const Names& alike : {ofFile, unionOf(ofFile, settings)}) {
        for (const RowSpan point : Groups(table, alike)) {
            const auto baseline = std::ranges::find_if(
                point, [&](Row row) { return isBaseline(bareStrategy(table["strategy"].text(row))); });
            for (const Row row : baseline == point.end() ? RowSpan() : point) {
                times[row] = table["time_us"].number(*baseline);
            }
        }
    }
    return times;
}

std::string summaryOf(const char* what, const Distribution& percents) {
    return percents.count() == 0 ? ""
                                 : fmt::format("{} mean {}, median {}, min {}, max {}", what,
                                               formatPercent(percents.mean()), formatPercent(percents.median()),
                                               formatPercent(percents.min()), formatPercent(percents.max()));
}

/// A line for each strategy of each slice, over its sizes.
Names overheadSummaries(const Subject& subject, const Table& table, const ViewSpec& spec) {
    const Names settings = without(pointColumns(spec), {"tokens", "hidden", "bytes"});
    const Groups slices(table, settings);
    Names lines;
    for (const RowSpan slice : slices) {
        for (const RowSpan rows : Groups(table, slice, {"strategy"})) {
            const std::string strategy(table["strategy"].text(rows.front()));
            const std::string summary =
                join({summaryOf("overhead", Distribution(table["overhead_pct"].knownNumbers(rows))),
                      bareStrategy(strategy) == "RS_AG"
                          ? ""
                          : summaryOf("time saved against RS_AG",
                                      Distribution(table["speedup_vs_rs_ag_pct"].knownNumbers(rows)))},
                     "; ");
            if (!summary.empty() && !isLibraryStrategy(bareStrategy(strategy))) {
                lines.push_back(fmt::format(
                    "{}: {}.",
                    join({slices.size() > 1 ? describeRow(subject, table, rows.front(), settings) : "", strategy},
                         ", "),
                    summary));
            }
        }
    }
    return lines;
}

Table tallyOf(const Table& table) {
    TableBuilder tally({"Strategy", "Repeatable", "Same on all ranks", "Batch-invariant", "Overhead: mean", "median",
                        "min", "max", "Saved on RS_AG"});
    for (const RowSpan rows : Groups(table, {"strategy"})) {
        const auto holding = [&](const std::string& property) {
            const std::size_t tested = Filter::parse(property + "!=").apply(table, rows).size();
            return tested == 0
                       ? "not tested"
                       : fmt::format("{} of {}", Filter::equal(property, true).apply(table, rows).size(), tested);
        };
        const auto percent = [](double value) { return isKnown(value) ? formatPercent(value) : "–"; };
        const Distribution overheads(table["overhead_pct"].knownNumbers(rows));
        tally.addRow(table["strategy"].text(rows.front()), holding(properties[0]), holding(properties[1]),
                     holding(properties[2]), percent(overheads.mean()), percent(overheads.median()),
                     percent(overheads.min()), percent(overheads.max()),
                     percent(Distribution(table["speedup_vs_rs_ag_pct"].knownNumbers(rows)).mean()));
    }
    return tally.finish();
}

std::string determinismFinding(const Table& table) {
    Names steady;
    Names unsteady;
    for (const RowSpan rows : Groups(table, {"strategy"})) {
        const std::string strategy(table["strategy"].text(rows.front()));
        Names lacking;
        bool tested = false;
        for (std::string property : properties) {
            const Value holds = holdsIn(table, property, rows);
            tested = tested || holds.known();
            std::ranges::replace(property, '_', '-');
            lacking.push_back(holds == Value(false) ? property : "");
        }
        if (const std::string list = join(lacking, " or "); !list.empty()) {
            unsteady.push_back(fmt::format("{} is not {}.", strategy, list));
        } else if (tested) {
            steady.push_back(strategy);
        }
    }
    if (steady.empty() && unsteady.empty()) {
        return "Determinism was not tested; a sweep with the determinism preset or with trials does that.";
    }
    return join({steady.empty() ? "" : "No difference was seen for " + join(steady, ", ") + ".", join(unsteady, " ")},
                " ");
}

ViewResult analyseDeterminism(const Subject& subject, const ViewSpec& spec) {
    ViewResult result = poolRepeats(subject, spec);
    Table& table = result.table;
    const Column times = table["time_us"];
    const std::vector<double> libraryUs = baselineUs(result, spec, isLibraryStrategy);
    const std::vector<double> rsAgUs = baselineUs(result, spec, [](std::string_view name) { return name == "RS_AG"; });
    table.set("overhead_pct", computeColumn(table.rowCount(),
                                            [&](Row row) { return percentBehind(times.number(row), libraryUs[row]); }));
    table.set("speedup_vs_rs_ag_pct", computeColumn(table.rowCount(), [&](Row row) {
                  return (rsAgUs[row] - times.number(row)) / rsAgUs[row] * 100;
              }));
    addProperties(subject, spec, table);

    result.title = "Determinism, and overhead against the library (%)";
    result.finding = determinismFinding(table);
    const Rows pairs = Filter::equal("ranks", 2).apply(table, table.allRows());
    if (holdsIn(table, "repeatable", pairs).known()) {
        result.notes.push_back(Message::warning(fmt::format("{}.", twoRanksHideOrder)));
    }
    result.details = messagesOf(overheadSummaries(subject, table, spec));
    const auto fails = [&table](const std::string& property) {
        return holdsIn(table, property, table.allRows()) == Value(false);
    };
    result.news = std::max(result.news, newsOf(fails("rank_consistent"), std::ranges::any_of(properties, fails)));
    result.inset = tallyOf(table);
    // The inset is the key table.
    result.key = result.inset.take({});
    result.trivial = table["repeatable"].distinct(table.allRows()).empty();

    return result;
}

/// The worst that is known of a row.
LegendEntry verdictOf(const Table& table, Row row) {
    const std::string_view outcome = table["status"].text(row);
    if (outcome != status::ok) {
        return entryOfStatus(outcome);
    }
    if (table["repeatable"].text(row) == "false") {
        return {"not repeatable", paints::deepRed};
    }
    if (table["rank_consistent"].text(row) == "false") {
        return {"differs between ranks", paints::vermilion};
    }
    if (table["batch_invariant"].text(row) == "false") {
        return {"not batch-invariant", paints::vermilion.tint(0.38)};
    }
    return table["repeatable"].at(row).known() ? LegendEntry{"no difference seen", paints::blue.tint(0.3)}
                                               : LegendEntry{"not tested", paints::grid};
}

Names overheadLabels(const Table& table, Row row) {
    const double percent = table["overhead_pct"].number(row);
    if (!isKnown(percent)) {
        return {};
    }
    Names labels = cellNumber(std::round(std::abs(percent)));
    for (std::string& label : labels) {
        label.insert(0, percent <= -0.5 ? "−" : "").insert(0, percent >= 0.5 ? "+" : "");
    }
    return labels;
}

Names describeCheck(const Table& table, std::size_t row) {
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

Chart drawDeterminism(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    // Strategies take the place of the second axis, whose values become the panels.
    ViewResult byStrategy = result;
    byStrategy.y = "strategy";
    const SweepGrid grid(byStrategy);
    const Panel sizes = SweepGrid(result).emptyPanel();
    Chart chart{.panelSize = grid.panelSize({62, 30}),
                .tallestPanel = grid.tallestPanel(),
                .linked = true,
                .describe = [table](std::size_t row) { return describeCheck(table, row); }};
    for (const RowSpan rows : Groups(table, {result.y})) {
        const std::string size = sizes.y.cellNames.at(chart.panels.size());
        Panel& panel = chart.panels.emplace_back(grid.emptyPanel());
        panel.title = sizes.y.title + " " + size;
        for (const Row row : rows) {
            const LegendEntry verdict = verdictOf(table, row);
            Box& cell = panel.boxes.emplace_back(grid.cellOf(row));
            cell.fill = verdict.colour;
            cell.crossed = verdict.sample == LegendEntry::Sample::CrossedBox;
            cell.labels = overheadLabels(table, row);
            if (std::ranges::count(chart.legend, verdict.text, &LegendEntry::text) == 0) {
                chart.legend.push_back(verdict);
            }
        }
    }
    return chart;
}

} // namespace

View determinismView() {
    View view = sweepView("determinism", "Determinism", analyseDeterminism, drawDeterminism);
    view.opensOn = {Filter::parse("repeatable=true,false"), Filter::parse("ranks>2")};
    view.suits = [](const Datasets& sweeps) {
        return std::ranges::any_of(sweeps, [](const auto& sweep) { return sweep->table.has("repeatable"); });
    };
    view.options = {axisOption("x"), axisOption("y")};
    return view;
}

} // namespace ringside
