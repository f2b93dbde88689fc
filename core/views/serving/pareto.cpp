#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/views/common/metrics.h"
#include "core/views/serving/budget.h"
#include "core/views/serving/frontier.h"
#include "core/views/serving/points.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ringside {
namespace {

void chooseAxes(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    result.x = spec.x.empty() ? "tok_s_user" : spec.x;
    result.y = spec.y.empty() ? throughputColumn(subject, result) : spec.y;
    result.choices = {metricChoice(subject, "x", "Across", result.x), metricChoice(subject, "y", "Up", result.y),
                      statisticChoice(subject, spec), scaleChoice("Axes", spec, false)};
}

void noteWhatIsNotDrawn(ViewResult& result) {
    if (const std::size_t unplaced =
            Filter::equal("on_frontier", {}).narrow(result.table, result.table.everyRow()).size();
        unplaced > 0) {
        result.notes.push_back(
            fmt::format("{} with no {} or no {} left out.", countOf(unplaced, "configuration"), result.x, result.y));
    }
}

std::string findingOf(const Subject& subject, const ViewResult& result) {
    const Table& table = result.table;
    const RowSet drawn = Filter::parse("on_frontier!=").narrow(table, table.everyRow());
    if (drawn.empty()) {
        return "No run has both metrics.";
    }
    const RowSet leading = Filter::equal("on_overall_frontier", true).narrow(table, drawn);
    if (table[result.series].distinct(drawn).size() > 1) {
        const Groups bySeries(table, leading, {result.series});
        const RowSpan most = std::ranges::max(bySeries, {}, &RowSpan::size);
        return fmt::format("Of {}, {} cannot be beaten on both axes; {} has {} of those.",
                           countOf(drawn.size(), "configuration"), leading.size(),
                           table[result.series].text(most.front()), most.size());
    }
    const Field y = metricOf(result.y);
    const Row peak =
        std::ranges::max(drawn, {}, [&, &up = table[result.y]](Row row) { return y.merit(up.number(row)); });
    return fmt::format("Over {}, the peak is {} {}, at {} {} ({}).", countOf(drawn.size(), "configuration"),
                       formatRounded(table[result.y].number(peak)), y.unit, formatRounded(table[result.x].number(peak)),
                       metricOf(result.x).unit, describeRow(subject, table, peak, {"workload", "concurrency"}));
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Pareto frontier"};
    chooseAxes(subject, spec, result);
    const Budget budget(spec);
    poolRuns(subject, spec, result, budget.columns());
    Table& table = result.table;
    const Names series = spec.by.empty() ? Names{"series", "workload"} : Names{"series"};
    const std::array rivals{series, without({result.panel}, {""})};
    std::array<Column, 2> frontiers;
    forEachInParallel(
        rivals.size(),
        [&](std::size_t at) { frontiers.at(at) = frontierWithin(table, result.x, result.y, rivals.at(at)); },
        threadsFor(table.names().size() * table.rowCount()));
    table.set("on_frontier", frontiers.front());
    table.set("on_overall_frontier", frontiers.back());

    result.key = table.select(unionOf({result.series, "workload", "concurrency"}, {result.x, result.y, "ttft_ms"}))
                     .take(Filter::equal("on_overall_frontier", true).narrow(table, table.everyRow()));

    noteWhatIsNotDrawn(result);
    result.finding = findingOf(subject, result);
    budget.apply(subject, result);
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
