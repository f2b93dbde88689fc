#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/chart/hover_text.h"
#include "core/table/statistics/distribution.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/sweep/latency_curves.h"
#include "core/views/sweep/points.h"
#include "core/views/trace/traced_changes.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr const char* bestPerSize = "best per size";
/// A sweep that covers less of a log's time says nothing of the job, however large its gain on the rest.
constexpr double leastCoveredPercent = 10;
const Names predictionColumns =
    split("source strategy logged_us predicted_us covered_pct change_pct calls exposed_transfer_us gain_us", ' ');

Names whatIfSliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn(), "stage"};
}

/// For each of the log's sizes, the time of all its calls.
std::vector<double> predictionsOf(const std::string& strategy, const LatencyCurves& curves, const Table& sizes) {
    std::vector<double> totalsUs(sizes.rowCount());
    for (Row row = 0; row < sizes.rowCount(); ++row) {
        totalsUs[row] =
            sizes["count"].number(row) *
            curves.timeUs(strategy, sizes["op"].text(row), sizes["ranks"].number(row), sizes["bytes"].number(row));
    }
    return totalsUs;
}

void addPrediction(std::string_view log, std::string_view strategy, const Table& sizes,
                   std::span<const double> predicted, TableBuilder& out) {
    double allUs = 0;
    double loggedUs = 0;
    double predictedUs = 0;
    double calls = 0;
    double exposedUs = 0;
    double gainUs = 0;
    for (Row row = 0; row < sizes.rowCount(); ++row) {
        const double totalUs = sizes["total_us"].number(row);
        allUs += knownOr(totalUs, 0);
        if (isKnown(totalUs + predicted[row])) {
            loggedUs += totalUs;
            predictedUs += predicted[row];
            calls += sizes["count"].number(row);
            // A faster transfer gains only the share of it that compute leaves bare.
            const double exposed = sizes["exposed_transfer_us"].number(row);
            const double gained =
                exposed * (1 - predicted[row] / sizes["count"].number(row) / sizes["mean_transfer_us"].number(row));
            exposedUs += exposed;
            gainUs += exposed == 0 ? 0 : gained;
        }
    }
    out.addRow(log, strategy, calls > 0 ? loggedUs : unknown, calls > 0 ? predictedUs : unknown, 100 * loggedUs / allUs,
               100 * (predictedUs - loggedUs) / loggedUs, calls, calls > 0 ? exposedUs : unknown,
               calls > 0 ? gainUs : unknown);
}

/// Adds a row for each strategy and one for the best. `sizes` gets `best predicted_us`.
void predict(std::string_view log, const LatencyCurves& curves, Table& sizes, TableBuilder& out) {
    std::vector<double> bestUs(sizes.rowCount(), unknown);
    Names best(sizes.rowCount());
    for (const std::string& strategy : curves.strategies()) {
        const std::vector<double> predicted = predictionsOf(strategy, curves, sizes);
        addPrediction(log, strategy, sizes, predicted, out);
        for (std::size_t at = 0; at < predicted.size() && !isAuto(strategy); ++at) {
            if (predicted[at] < knownOr(bestUs[at], std::numeric_limits<double>::infinity())) {
                bestUs[at] = predicted[at];
                best[at] = strategy;
            }
        }
    }
    addPrediction(log, bestPerSize, sizes, bestUs, out);
    sizes.set("best", computeColumn(best.size(), [&best](Row row) { return best[row]; }));
    sizes.set("predicted_us", computeColumn(best.size(), [&bestUs](Row row) { return bestUs[row]; }));
}

Table sizesThatMatter(const Subject& subject, const Table& sizes) {
    TableBuilder listed({"Sizes that matter most", "Calls", "Logged", "Best", "Predicted"});
    for (Row row = 0; row < sizes.rowCount(); ++row) {
        const bool covered = sizes["best"].at(row).known();
        listed.addRow(describeRow(subject, sizes, row, {"op", "ranks", "bytes"}),
                      formatRounded(sizes["count"].number(row)), formatDuration(sizes["total_us"].number(row)),
                      covered ? sizes["best"].text(row) : "not covered",
                      covered ? formatDuration(sizes["predicted_us"].number(row)) : "");
    }
    return listed.finish();
}

bool coversEnough(const Table& predictions) {
    return Distribution(predictions["covered_pct"].knownNumbers(predictions.allRows())).max() >= leastCoveredPercent;
}

std::string whatIfFinding(const Table& table) {
    const Row best = Filter::equal("strategy", bestPerSize).apply(table, table.allRows()).front();
    if (!isKnown(table["predicted_us"].number(best))) {
        return "The sweep covers none of the log's calls: it needs their collective and rank count, and sizes on both "
               "sides of theirs.";
    }
    if (const double covered = table["covered_pct"].number(best); covered < leastCoveredPercent) {
        return fmt::format(
            "The sweep covers only {} of the logged time, which is too little to say what the job would gain.",
            covered < 0.1 ? "a sliver" : formatPercent(covered));
    }
    if (const double gainUs = table["gain_us"].number(best); isKnown(gainUs)) {
        return fmt::format("The sweep covers {} of the logged time. Those calls took {}, of which only {} is transfer "
                           "that compute does not hide; the best strategy for each size would {} {}.",
                           formatPercent(table["covered_pct"].number(best)),
                           formatDuration(table["logged_us"].number(best)),
                           formatDuration(table["exposed_transfer_us"].number(best)), gainUs < 0 ? "lose" : "gain",
                           formatDuration(std::abs(gainUs)));
    }
    return fmt::format(
        "The sweep covers {} of the logged time. Those calls took {}; the best strategy for each size would take {}.",
        formatPercent(table["covered_pct"].number(best)), formatDuration(table["logged_us"].number(best)),
        formatDuration(table["predicted_us"].number(best)));
}

Messages caveatsOf(const Table& sizes) {
    Messages notes{
        sizes["exposed_transfer_us"].hasNumber(sizes.everyRow())
            ? "Logged times include waiting for slower ranks, and transfer that compute hides. The gain counts neither."
            : "Logged times include waiting for slower ranks, which no strategy removes, so the real gain may be much "
              "smaller."};
    if (!Filter::equal("ranks", {}).apply(sizes, sizes.allRows()).empty()) {
        notes.push_back({"Calls whose rank count is unknown are not covered.",
                         {{"supply it", Remedy::Means::FactOfSome, "ranks", "", "N"}}});
    }
    return notes;
}

RowSet rowsThatPredict(const Subject& sweeps, Messages& notes) {
    std::vector<Filter> conditions;
    for (const Value& variant : sweeps.table["variant"].distinct(sweeps.rows)) {
        if (variant.toString().starts_with(sharedGpuVariant)) {
            conditions.push_back({"variant", Filter::Test::NotEqual, {variant.text()}});
            addOnce(notes, "Times on a shared GPU are left out, since they say nothing of several GPUs.");
        }
    }
    return sweeps.passing(conditions);
}

/// A job runs on one kind of device, so the best of several must not be mixed. It is the one that covers most.
LatencyCurves curvesFor(const Table& sizes, const Subject& sweeps, ViewResult& result) {
    Messages& notes = result.notes;
    const auto on = [&sweeps](RowSpan rows, Messages& said) {
        Subject sweep = sweeps;
        sweep.rows = Rows(rows.begin(), rows.end());
        return LatencyCurves(std::move(sweep), said);
    };
    const Groups devices(sweeps.table, rowsThatPredict(sweeps, notes), {"device"});
    if (devices.size() == 0) {
        return on({}, notes);
    }
    const RowSpan chosen = std::ranges::max(devices, {}, [&](RowSpan rows) {
        Messages unsaid;
        Table tried = sizes;
        TableBuilder unused(predictionColumns);
        predict({}, on(rows, unsaid), tried, unused);
        return knownOr(
            Distribution(tried["total_us"].knownNumbers(Filter::parse("best!=").apply(tried, tried.allRows()))).sum(),
            0);
    });
    const std::string device = describeRow(sweeps, sweeps.table, chosen.front(), {"device"});
    if (devices.size() > 1) {
        addOnce(
            notes,
            fmt::format("Of the sweeps' {}, the one that covers most is taken{}; a filter on device chooses another.",
                        countOf(devices.size(), "device"), device.empty() ? "" : ": " + device));
    } else if (!device.empty()) {
        addOnce(notes, fmt::format("The sweep is of {}, and predicts only for a job on the same.", device));
    }
    result.companionRows.insert(result.companionRows.end(), chosen.begin(), chosen.end());
    return on(chosen, notes);
}

/// Sets `exposed_transfer_us` and `mean_transfer_us`, which are unknown unless the log is a trace of several ranks.
void addExposedTransfers(const Subject& subject, const RowSet& calls, Table& sizes) {
    Messages unsaid;
    const auto transfers = exposedTransfers(subject, steadyCallsOfOneRank(subject, calls, unsaid));
    TableBuilder columns({"exposed_transfer_us", "mean_transfer_us"});
    for (Row row = 0; row < sizes.rowCount(); ++row) {
        const auto found = transfers.find({std::string(sizes["op"].text(row)), knownOr(sizes["ranks"].number(row), -1),
                                           knownOr(sizes["bytes"].number(row), -1)});
        const ExposedTransfer transfer = found == transfers.end() ? ExposedTransfer{unknown} : found->second;
        columns.addRow(transfer.exposedUs, transfer.meanUs);
    }
    sizes.setAll(columns.finish());
}

/// `Part::Sizes` gets `op ranks bytes count total_us best predicted_us` for each size of each log.
ViewResult analyseWhatIf(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result{.title = "The log's collectives, as logged and as the sweep predicts"};
    TableBuilder predictions(predictionColumns);
    std::vector<Table> sizes;
    for (const RowSet& calls : callsOfEachLog(subject, result.notes)) {
        Table& own = sizes.emplace_back(totalsBySize(subject, calls, result.notes));
        addExposedTransfers(subject, calls, own);
        predict(subject.table[subject.logColumn()].text(calls.front()), curvesFor(own, *subject.companion, result), own,
                predictions);
    }
    result.table = predictions.finish();
    result.parts[Part::Sizes] = Table::concat(sizes);
    result.inset = sizesThatMatter(subject, result.parts[Part::Sizes]);
    result.finding = whatIfFinding(result.table);
    result.trivial = result.table["predicted_us"].knownNumbers(result.table.allRows()).empty();
    addAll(result.notes, caveatsOf(result.parts[Part::Sizes]));
    if (sizes.size() == 1) {
        result.details.emplace_back(result.finding);
        for (Row row = 0; row < std::min<std::size_t>(result.inset.rowCount(), 3); ++row) {
            const auto cell = [&](const char* column) { return std::string(result.inset[column].text(row)); };
            result.details.emplace_back(fmt::format("{}: {} logged; {}.", cell("Sizes that matter most"),
                                                    cell("Logged"),
                                                    join({cell("Best"), cell("Predicted")}, " would take ")));
        }
    }
    return result;
}

Names describeEstimate(const Table& table, std::size_t row) {
    return HoverText(table["strategy"].text(row))
        .add("Logged", formatDurationPrecisely(table["logged_us"].number(row)))
        .add("Predicted", formatDurationPrecisely(table["predicted_us"].number(row)))
        .add("Gain in exposed transfer",
             isKnown(table["gain_us"].number(row)) ? formatDuration(table["gain_us"].number(row)) : "")
        .add("Calls covered", table["calls"].at(row))
        .add("Share of the logged time", formatPercent(table["covered_pct"].number(row)))
        .lines();
}

Chart drawWhatIf(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    Rows rows = Filter::parse("calls>0").apply(table, table.allRows());
    if (rows.empty()) {
        return {};
    }
    // Alone, a sliver of the log would show a gain that the job will never see.
    const bool showsRest = !coversEnough(table);
    const auto restUs = [&](Row row) {
        return showsRest ? knownOr(table["logged_us"].number(row) * (100 / table["covered_pct"].number(row) - 1), 0)
                         : 0;
    };
    std::ranges::stable_sort(rows, {}, [&table](Row row) {
        return std::pair(-table["covered_pct"].number(row), table["predicted_us"].number(row));
    });
    // With room for the labels, of which that of the logged time is the longer.
    const double widest =
        1.35 * restUs(rows.front()) + std::max(1.35 * Distribution(table["logged_us"].knownNumbers(rows)).max(),
                                               1.05 * Distribution(table["predicted_us"].knownNumbers(rows)).max());
    const auto count = static_cast<double>(rows.size());
    Panel panel{.x = axisAround(showsRest ? "Total time in calls" : "Total time in the calls that are covered",
                                {0, widest}, false),
                .y = {"", Axis::Scale::Bands, {-0.5, count - 0.5}}};
    panel.x.format = formatDurationPrecisely;
    const Paint loggedColour = paints::vermilion.tint(0.45);
    double y = count;
    for (const Row row : rows) {
        y -= 1;
        const double loggedUs = table["logged_us"].number(row);
        const double predictedUs = table["predicted_us"].number(row);
        panel.y.cellNames.insert(panel.y.cellNames.begin(), printable(table["strategy"].text(row)));
        const double rest = restUs(row);
        panel.boxes.push_back({Area::sized(0, y - 0.38, rest, 0.76), paints::skipped});
        panel.boxes.push_back({Area::sized(rest, y + 0.02, loggedUs, 0.36), loggedColour});
        panel.boxes.push_back({Area::sized(rest, y - 0.38, predictedUs, 0.36), paints::blue});
        panel.boxes.push_back({.area = Area::sized(0, y - 0.5, panel.x.range.high, 1), .id = row});
        panel.labels.push_back({{rest + loggedUs, y + 0.2},
                                printable(fmt::format("{}, {} of the log", formatDuration(loggedUs),
                                                      formatPercent(table["covered_pct"].number(row)))),
                                Anchor::Left});
        panel.labels.push_back(
            {{rest + predictedUs, y - 0.2}, printable(formatDuration(predictedUs)), Anchor::Left, true});
    }
    std::vector<LegendEntry> legend{{"logged, above", loggedColour}, {"predicted", paints::blue}};
    if (showsRest) {
        legend.push_back({"not covered", paints::skipped});
    }
    return {.legend = legend,
            .panels = {panel},
            .panelSize = {820, 50 + 42 * count},
            .tallestPanel = 60 + 60 * count,
            .describe = [table](std::size_t row) { return describeEstimate(table, row); }};
}

} // namespace

View whatIfView() {
    return {.name = "what-if",
            .shortTitle = "What if",
            .kind = Kind::CommLog,
            .sliceColumns = whatIfSliceColumns,
            .analyse = analyseWhatIf,
            .draw = drawWhatIf,
            .opensOn = {Filter::equal("stage", "train")},
            .alsoNeeds = Kind::Sweep,
            .actions = {Action::SweepTheseSizes}};
}

} // namespace ringside
