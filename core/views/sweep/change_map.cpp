#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/paired_rows.h"
#include "core/views/common/comparison.h"
#include "core/views/common/doubts.h"
#include "core/views/sweep/assumed_drift.h"
#include "core/views/sweep/grid.h"
#include "core/views/sweep/points.h"
#include "core/views/sweep/repeats.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {
namespace {

/// Across shapes, only the size is left to draw by.
ViewSpec gridOf(const ViewSpec& spec) {
    const bool bySize = isOneOf("tokens", spec.by) || isOneOf("hidden", spec.by);
    return {.x = bySize ? "bytes" : spec.x, .y = bySize ? "ranks" : spec.y};
}

Names changeMapSliceColumns(const Subject& subject, const ViewSpec& spec) {
    return without(sweepSliceColumns(subject, gridOf(spec)), unionOf(spec.by, {"device"}));
}

/// All of them, if every one that has a time was disturbed.
Rows undisturbed(const Table& sweep, const Rows& rows) {
    Rows kept = rows;
    std::erase_if(kept,
                  [&sweep](Row row) { return isDisturbed(sweep, row) && sweep["status"].text(row) == status::ok; });
    return sweep["time_us"].knownNumbers(kept).empty() ? rows : kept;
}

std::pair<Reading, Reading> readPoint(const Subject& subject, const Comparison& comparison, const Pair& pair,
                                      double assumedDrift) {
    const Table& sweep = subject.table;
    const Rows baseline = undisturbed(sweep, pair.baseline);
    const Rows candidate = undisturbed(sweep, pair.candidate);
    // Samples from within one launch and the medians of several are not of one kind.
    const bool repeated = std::max(baseline.size(), candidate.size()) > 1;
    const auto side = [&](RowSpan rows) {
        Reading reading = comparison.readRows(rows, "time_us");
        if (!isKnown(reading.value)) {
            return reading;
        }
        if (!repeated) {
            reading.samples = timesBehind(subject, rows);
        }
        reading.isDisturbed = std::ranges::any_of(rows, [&sweep](Row row) { return isDisturbed(sweep, row); });
        reading.fromLaunches = sweep.has("launch") && sweep["launch"].distinct(rows).size() > 1;
        if (subject.datasetOf(rows.front()).format == ownRunFormat) {
            reading.fromLaunches = repeated && reading.samples.size() > 1;
            reading.assumedDrift = assumedDrift;
        }
        return reading;
    };
    std::pair readings(side(baseline), side(candidate));
    keepQuickestLaunches(readings.first, readings.second);
    return readings;
}

std::vector<double> driftsOfPairs(const Subject& subject, Comparison& comparison) {
    const auto timeOf = [&](const Rows& rows) {
        return comparison.readRows(undisturbed(subject.table, rows), "time_us").value;
    };
    Rows points;
    std::vector<double> ratios;
    for (const Pair& pair : comparison.pairs()) {
        points.push_back(pair.row());
        ratios.push_back(subject.datasetOf(pair.row()).format == ownRunFormat
                             ? timeOf(pair.candidate) / timeOf(pair.baseline)
                             : unknown);
    }
    return assumedDrifts(subject.table.select(canonicalColumns(Kind::Sweep)).take(points), ratios);
}

ViewResult analyseChangeMap(const Subject& subject, const ViewSpec& spec) {
    const Table sided = withSides(subject);
    Pairing pairing{split("collective ranks dtype fusion variant placement strategy", ' '),
                    {"tokens", "hidden", "bytes"},
                    without({"device", "file"}, {isOneOf("source", subject.merged) ? "file" : ""})};
    pairing.loose = unionOf(pairing.loose, separatingSettings(sided, subject.okRows(), unionOf(pairing.all(), {"side"}),
                                                              ownColumnsOf(subject.table)));
    Comparison comparison(subject, spec, sided, subject.rows, pairing);
    const std::vector<double> drifts = driftsOfPairs(subject, comparison);
    Messages notes;
    const auto read = [&](const Pair& pair) {
        auto readings = readPoint(subject, comparison, pair, drifts[&pair - comparison.pairs().data()]);
        if (!readings.first.allLaunches.empty()) {
            addOnce(notes, "With 20 launches or more, a side's time is the median of its quickest quarter.");
        }
        return readings;
    };
    ViewResult result{.title = "Change in latency from the baseline", .series = "label"};
    std::tie(result.x, result.y) = sweepAxes(subject, gridOf(spec));
    result.identity = {result.x, result.y};
    comparison.tabulate(read, metricOf("time_us"), {"strategy"}, result);
    result.notes = notes;
    const Names slice = changeMapSliceColumns(subject, spec);
    Names naming;
    std::ranges::copy_if(slice, std::back_inserter(naming), [&result](const std::string& column) {
        return result.table[column].distinct(result.table.allRows()).size() > 1;
    });
    comparison.conclude(unionOf(naming, result.identity), "change_pct", result);
    return result;
}

void fillCell(Box& cell, const Table& changes, Row row, const ColourBar& bar) {
    const double percent = changes["change_pct"].number(row);
    const std::string_view verdict = changes["verdict"].text(row);
    if (!isKnown(percent)) {
        cell.fill = paints::skipped;
        cell.crossed = verdict == "worse";
    } else if (verdict == "inconclusive") {
        cell.fill = paints::grid;
        cell.labels = {printable(formatChange(percent)) + "?", "?"};
    } else if (verdict == "same") {
        cell.fill = Paint::along(Paint::Source::ChangeRamp, 0.5);
        cell.labels = {"same", "="};
    } else {
        // Even the least change must not look like none.
        cell.fill = bar.colourOf(std::copysign(std::max(std::abs(percent), 0.12 * bar.axis.range.high), percent));
        cell.labels = {printable(formatChange(percent)),
                       (percent > 0 ? "+" : "−") + cellNumber(std::abs(percent)).back()};
    }
}

Chart drawChangeMap(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Distribution changes(
        table["change_pct"].knownNumbers(Filter::parse("verdict!=inconclusive").apply(table, table.allRows())));
    const double reach =
        std::clamp(std::ceil(knownOr(std::max(changes.max(), -changes.min()), 0) / 10) * 10, 20.0, 100.0);
    const ColourBar bar{{"Change (%)", Axis::Scale::Linear, {-reach, reach}}, Paint::Source::ChangeRamp};
    const SweepGrid grid(result);
    Chart chart{.legend = {{"faster", Paint::along(Paint::Source::ChangeRamp, 0.15)},
                           {"within the noise", Paint::along(Paint::Source::ChangeRamp, 0.5)},
                           {"slower", Paint::along(Paint::Source::ChangeRamp, 0.85)}},
                .colourBar = bar,
                .panelSize = grid.panelSize({44, 30}),
                .tallestPanel = grid.tallestPanel(),
                .linked = true,
                .describe = [result](std::size_t row) { return describeChange(result, result.identity, row); }};
    for (const RowSpan rows : Groups(table, {result.series})) {
        Panel& panel = chart.panels.emplace_back(grid.emptyPanel());
        panel.title = printable(table[result.series].text(rows.front()));
        for (const Row row : rows) {
            fillCell(panel.boxes.emplace_back(grid.cellOf(row)), table, row, bar);
        }
    }
    if (!Filter::equal("verdict", "inconclusive").apply(table, table.allRows()).empty()) {
        chart.legend.push_back({"?: inconclusive", paints::grid});
    }
    const Rows unmeasured = Filter::equal("change_pct", {}).apply(table, table.allRows());
    if (!Filter::equal("verdict", "missing").apply(table, unmeasured).empty()) {
        chart.legend.push_back({"on one side only", paints::skipped});
    }
    if (!Filter::equal("verdict", "worse").apply(table, unmeasured).empty()) {
        LegendEntry lost = failedEntry();
        lost.text = "failed or wrong";
        chart.legend.push_back(lost);
    }
    return chart;
}

} // namespace

View sweepComparisonView() {
    View view = comparisonView(Kind::Sweep, "Change map", changeMapSliceColumns, analyseChangeMap, drawChangeMap);
    view.opensOn = {Filter::equal("collective", "all_reduce")};
    view.options = {axisOption("x"), axisOption("y"), byOption(), mergeOption()};
    return view;
}

} // namespace ringside
