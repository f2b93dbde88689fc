#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/comm/call_totals.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names sliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn(), "stage"};
}

Table breakdownOf(const Subject& subject, const RowSet& calls, const Names& identity, Names& notes) {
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

std::string findingOf(const Subject& subject, const Table& table) {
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

ViewResult analyse(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result{
        .title = "Where the communication time goes", .series = "op", .identity = {"op", "group", "bytes"}};
    std::vector<Table> logs;
    for (const RowSet& calls : callsOfEachLog(subject, result.notes)) {
        logs.push_back(breakdownOf(subject, calls, result.identity, result.notes));
    }
    result.table = Table::concat(logs);
    nameLogsAsSource(result.table);
    result.finding = findingOf(subject, result.table);
    result.notes.emplace_back("Times include waiting for slower ranks.");
    return result;
}

} // namespace

View breakdownView() {
    return {.name = "breakdown",
            .tabTitle = "Breakdown",
            .kind = Kind::CommLog,
            .sliceColumns = sliceColumns,
            .analyse = analyse,
            .opensOn = {Filter::equal("stage", "train")}};
}

} // namespace ringside
