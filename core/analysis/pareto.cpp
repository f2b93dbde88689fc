#include "core/analysis/metrics.h"
#include "core/analysis/serving_points.h"
#include "core/analysis/views.h"
#include "core/data/groups.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// A point is beaten by one that is at least as good on both axes and better on one, so equal points both stay.
Column frontierWithin(const ViewResult& result, const Names& rivals) {
    const Table& table = result.table;
    const Metric x = metricOf(result.x);
    const Metric y = metricOf(result.y);
    std::vector<std::pair<double, double>> merits;
    merits.reserve(table.rowCount());
    for (Row row = 0; row < table.rowCount(); ++row) {
        merits.emplace_back(x.merit(table[result.x].number(row)), y.merit(table[result.y].number(row)));
    }

    std::vector<Value> onFrontier(table.rowCount());
    for (const RowSpan group : Groups(table, rivals)) {
        Rows points;
        std::ranges::copy_if(group, std::back_inserter(points),
                             [&](Row row) { return isKnown(merits[row].first) && isKnown(merits[row].second); });
        std::ranges::sort(points, std::greater(), [&](Row row) { return merits[row]; });
        std::pair corner{unknown, -std::numeric_limits<double>::infinity()};
        for (const Row row : points) {
            if (merits[row].second > corner.second) {
                corner = merits[row];
            }
            onFrontier[row] = merits[row] == corner;
        }
    }
    return computeColumn(table.rowCount(), [&](Row row) { return onFrontier[row]; });
}

void chooseAxes(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    result.x = spec.x.empty() ? "tok_s_user" : spec.x;
    result.y = spec.y.empty() ? throughputColumn(subject, result) : spec.y;
    result.choices = {metricChoice(subject, "x", "Across", result.x), metricChoice(subject, "y", "Up", result.y),
                      statisticChoice(subject, spec), scaleChoice("Axes", spec, false)};
}

void noteWhatIsNotDrawn(ViewResult& result) {
    if (const std::size_t unplaced =
            Filter::equal("on_frontier", {}).apply(result.table, result.table.allRows()).size();
        unplaced > 0) {
        result.notes.push_back(
            fmt::format("{} with no {} or no {} left out.", countOf(unplaced, "configuration"), result.x, result.y));
    }
}

std::string findingOf(const Subject& subject, const ViewResult& result) {
    const Table& table = result.table;
    const Rows drawn = Filter::parse("on_frontier!=").apply(table, table.allRows());
    if (drawn.empty()) {
        return "No run has both metrics.";
    }
    const Rows leading = Filter::equal("on_overall_frontier", true).apply(table, drawn);
    if (table[result.series].distinct(drawn).size() > 1) {
        const Groups bySeries(table, leading, {result.series});
        const RowSpan most = std::ranges::max(bySeries, {}, &RowSpan::size);
        return fmt::format("Of {}, {} cannot be beaten on both axes; {} has {} of those.",
                           countOf(drawn.size(), "configuration"), leading.size(),
                           table[result.series].text(most.front()), most.size());
    }
    const Metric y = metricOf(result.y);
    const Row peak = std::ranges::max(drawn, {}, [&](Row row) { return y.merit(table[result.y].number(row)); });
    return fmt::format("Over {}, the peak is {} {}, at {} {} ({}).", countOf(drawn.size(), "configuration"),
                       formatRounded(table[result.y].number(peak)), y.unit, formatRounded(table[result.x].number(peak)),
                       metricOf(result.x).unit, describeRow(subject, table, peak, {"workload", "concurrency"}));
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Pareto frontier"};
    chooseAxes(subject, spec, result);
    poolRuns(subject, spec, result);
    Table& table = result.table;
    const Names series = spec.by.empty() ? Names{"series", "workload"} : Names{"series"};
    table.set("on_frontier", frontierWithin(result, series));
    table.set("on_overall_frontier", frontierWithin(result, without({result.panel}, {""})));

    result.key = table.select(unionOf({result.series, "workload", "concurrency"}, {result.x, result.y, "ttft_ms"}))
                     .take(Filter::equal("on_overall_frontier", true).apply(table, table.allRows()));

    noteWhatIsNotDrawn(result);
    result.finding = findingOf(subject, result);
    return result;
}

} // namespace

View paretoView() {
    return {.name = "pareto",
            .tabTitle = "Pareto",
            .kind = Kind::Serving,
            .takesAxes = true,
            .takesBy = true,
            .sliceColumns = servingSliceColumns,
            .analyse = analyse};
}

} // namespace ringside
