#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/charts/series_looks.h"
#include "core/views/comm/call_totals.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names breakdownSliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn(), "stage"};
}

Table breakdownOf(const Subject& subject, const RowSet& calls, const Names& identity, Messages& notes) {
    std::vector<CallTotal> shares = totalsBy(identity, subject, steadyCallsOfOneRank(subject, calls, notes), notes);
    double totalUs = 0;
    for (const CallTotal& share : shares) {
        totalUs += share.totalUs;
    }
    sortByTime(shares);
    Rows rows;
    TableBuilder sums({"count", "total_us", "share_pct"});
    for (const CallTotal& share : shares) {
        rows.push_back(share.row);
        sums.addRow(share.count, share.totalUs, 100 * share.totalUs / totalUs);
    }
    Table table = subject.table.select(unionOf({subject.logColumn(), "stage"}, identity)).take(rows);
    table.setAll(sums.finish());
    return table;
}

std::string breakdownFinding(const Subject& subject, const Table& table) {
    const double totalUs = Distribution(table["total_us"].knownNumbers(table.allRows())).sum();
    if (table.rowCount() == 0 || totalUs == 0) {
        return "No call outside warm-up took any time.";
    }
    const Groups byOp(table, {"op"});
    const auto shareOfAll = [&table](RowSpan rows) {
        return Distribution(table["share_pct"].knownNumbers(rows)).sum();
    };
    const RowSpan largest = std::ranges::max(byOp, {}, shareOfAll);
    return fmt::format("{} takes {} of the {} in calls; the largest single part is {}, with {}.",
                       table["op"].text(largest.front()), formatPercent(shareOfAll(largest)), formatDuration(totalUs),
                       describeRow(subject, table, 0, {"op", "group", "bytes"}),
                       formatPercent(table["share_pct"].number(0)));
}

ViewResult analyseBreakdown(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result{
        .title = "Where the communication time goes", .series = "op", .identity = {"op", "group", "bytes"}};
    std::vector<Table> logs;
    for (const RowSet& calls : callsOfEachLog(subject, result.notes)) {
        logs.push_back(breakdownOf(subject, calls, result.identity, result.notes));
    }
    result.table = Table::concat(logs);
    nameLogsAsSource(result.table);
    result.finding = breakdownFinding(subject, result.table);
    result.notes.emplace_back("Times include waiting for slower ranks.");
    return result;
}

constexpr std::size_t mostBars = 20;

std::string nameOf(const Table& table, std::size_t row) {
    return join(
        {table["op"].at(row).toString(), table["group"].at(row).toString(), formatBytes(table["bytes"].number(row))},
        " · ");
}

Names describeShare(const Table& table, std::size_t row) {
    return HoverText(nameOf(table, row))
        .add("Calls", table["count"].at(row))
        .add("Total", formatDurationPrecisely(table["total_us"].number(row)))
        .add("Mean", formatDuration(table["total_us"].number(row) / table["count"].number(row)))
        .add("Share", formatPercent(table["share_pct"].number(row)))
        .lines();
}

Chart drawBreakdown(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const Rows all = table.allRows();
    const RowSpan drawn = RowSpan(all).first(std::min(all.size(), mostBars));
    const SeriesLooks looks(result, drawn);
    const auto bars = static_cast<double>(drawn.size());
    Panel panel{.x = axisAround("Total time in calls", {0, 1.1 * knownOr(table["total_us"].number(0), 0)}, false),
                .y = {"", Axis::Scale::Bands, {-0.5, bars - 0.5}}};
    panel.x.format = formatDurationPrecisely;
    for (const Row row : drawn) {
        const double y = bars - 1 - row;
        const double totalUs = knownOr(table["total_us"].number(row), 0);
        panel.y.cellNames.insert(panel.y.cellNames.begin(), printable(nameOf(table, row)));
        panel.boxes.push_back({Area::sized(0, y - 0.36, totalUs, 0.72), looks[row].colour});
        panel.boxes.push_back({.area = Area::sized(0, y - 0.5, panel.x.range.high, 1), .id = row});
        panel.labels.push_back({{totalUs, y}, printable(formatPercent(table["share_pct"].number(row))), Anchor::Left});
    }
    Chart chart{.panels = {panel},
                .panelSize = {820, 40 + 24 * bars},
                .tallestPanel = 50 + 44 * bars,
                .describe = [table](std::size_t row) { return describeShare(table, row); }};
    if (const RowSpan rest = RowSpan(all).subspan(drawn.size()); !rest.empty()) {
        chart.notes.push_back(
            printable(fmt::format("Not drawn: {} with {} together.", countOf(rest.size(), "smaller part"),
                                  formatPercent(Distribution(table["share_pct"].knownNumbers(rest)).sum()))));
    }
    return chart;
}

} // namespace

View breakdownView() {
    return {.name = "breakdown",
            .shortTitle = "Breakdown",
            .kind = Kind::CommLog,
            .sliceColumns = breakdownSliceColumns,
            .analyse = analyseBreakdown,
            .draw = drawBreakdown,
            .opensOn = {Filter::equal("stage", "train")},
            .actions = {Action::SweepTheseSizes}};
}

} // namespace ringside
