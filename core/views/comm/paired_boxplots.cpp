#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/paired_rows.h"
#include "core/views/comm/call_totals.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/common/comparison.h"
#include "core/views/trace/traced_changes.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names pairedBoxplotsSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"stage"};
}

Rows steadyCalls(const Subject& subject, const Table& sided, Messages& notes) {
    Rows steady;
    for (const RowSpan calls : Groups(sided, trainingCalls(subject, notes), {"side", "file"})) {
        std::ranges::copy(steadyCallsOfOneRank(subject, Rows(calls.begin(), calls.end()), notes),
                          std::back_inserter(steady));
    }
    return steady;
}

/// A log that does not record a column is compared without it.
Names recordedByBoth(const Table& sided, RowSpan calls, Names columns) {
    for (const RowSpan side : Groups(sided, calls, {"side"})) {
        std::erase_if(columns, [&](const std::string& column) { return sided[column].distinct(side).empty(); });
    }
    return columns;
}

double meanOf(const Table& table, RowSpan calls, Messages& notes) {
    if (calls.empty()) {
        return unknown;
    }
    const CallTotal total = totalOfListed(table, calls, notes);
    return total.totalUs / total.count;
}

std::pair<Reading, Reading> readCalls(const Table& table, const Pair& pair, Messages& notes) {
    const auto isSummary = [&table](RowSpan calls) {
        return table.has("averaged") && !table["averaged"].distinct(calls).empty();
    };
    if (isSummary(pair.baseline) || isSummary(pair.candidate)) {
        addOnce(notes, "Where a side is a summary, means are compared in place of medians.");
        return {{meanOf(table, pair.baseline, notes)}, {meanOf(table, pair.candidate, notes)}};
    }
    const auto side = [&table](RowSpan calls) {
        const std::vector<double> times = table["time_us"].knownNumbers(calls);
        return Reading{Distribution(times).median(), times};
    };
    return {side(pair.baseline), side(pair.candidate)};
}

/// Logs differ in length, so both sides count as many calls as the baseline made.
double timeLostUs(const Table& table, const Pair& pair, Messages& notes) {
    return pair.baseline.empty() ? unknown
                                 : (meanOf(table, pair.candidate, notes) - meanOf(table, pair.baseline, notes)) *
                                       totalOfListed(table, pair.baseline, notes).count;
}

std::string totalFinding(const Table& changes) {
    const Distribution lost(changes["total_change_us"].knownNumbers(changes.allRows()));
    if (lost.count() == 0 || changes["label"].distinct(changes.allRows()).size() > 1) {
        return {};
    }
    return fmt::format("Over the baseline's calls, the candidate takes {} {}.", formatDuration(std::abs(lost.sum())),
                       lost.sum() < 0 ? "less" : "more");
}

ViewResult analysePairedBoxplots(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Latency beside the baseline, by time gained or lost",
                      .identity = {"op", "group", "bytes"}};
    Table sided = withSides(subject);
    const Rows calls = steadyCalls(subject, sided, result.notes);
    sided.set("ranks", ranksFilledIn(subject.table, calls, subject.logColumn()));
    const Names point = unionOf(unionOf({"op"}, recordedByBoth(sided, calls, {"group", "ranks"})), {"bytes"});
    Comparison comparison(subject, spec, sided, calls, {recordedByBoth(sided, calls, {"stage"}), point, {"file"}});
    std::erase_if(result.identity, [&point](const std::string& column) { return !isOneOf(column, point); });

    std::vector<std::pair<double, Pair>> byLoss;
    for (Pair& pair : comparison.pairs()) {
        const double lostUs = timeLostUs(sided, pair, result.notes);
        byLoss.emplace_back(knownOr(std::abs(lostUs), -1), std::move(pair));
    }
    std::ranges::stable_sort(byLoss, std::greater(), [](const auto& entry) { return entry.first; });
    std::ranges::transform(byLoss, comparison.pairs().begin(), [](auto& entry) { return std::move(entry.second); });

    comparison.tabulate([&](const Pair& pair) { return readCalls(sided, pair, result.notes); }, metricOf("time_us"), {},
                        result);
    TableBuilder totals({"baseline_count", "candidate_count", "total_change_us"});
    const auto countIn = [&](RowSpan some) {
        return some.empty() ? 0 : totalOfListed(sided, some, result.notes).count;
    };
    for (const Pair& pair : comparison.pairs()) {
        totals.addRow(countIn(pair.baseline), countIn(pair.candidate), timeLostUs(sided, pair, result.notes));
    }
    result.table.setAll(totals.finish());
    result.axes = point;
    comparison.conclude(point, "total_change_us", result);
    // The figure is itself the list.
    result.inset = {};
    const bool isFiltered = !spec.where.empty() || !spec.shared.empty() || !spec.excluded.empty();
    result.finding = join(
        {result.finding, totalFinding(result.table), comparePartsOfSteps(subject.datasets, isFiltered, result)}, " ");
    result.notes.emplace_back("Time gained or lost is the change in the mean, times the baseline's count of calls.");
    return result;
}

} // namespace

View commLogComparisonView() {
    View view = comparisonView(Kind::CommLog, "Paired boxplots", pairedBoxplotsSliceColumns, analysePairedBoxplots,
                               pairedRowsChart);
    view.opensOn = {Filter::equal("stage", "train")};
    return view;
}

} // namespace ringside
