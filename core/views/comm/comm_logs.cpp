#include "core/views/comm/comm_logs.h"

#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/distribution.h"
#include "core/views/comm/call_totals.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// They may be of an unfinished iteration, or of a checkpoint or the logger itself, so they count but are pointed out.
void noteCallsOutsideIterations(const Table& table, const RowSet& calls, Messages& notes) {
    const RowSet outside = calls - table["iteration"].setWhere(calls, CellTest::anyNumber());
    if (outside.empty() || outside.size() == calls.size()) {
        return;
    }
    const auto timeOf = [&](const RowSet& some) { return totalOf(table, some, notes).totalUs; };
    if (const double percent = 100 * timeOf(outside) / timeOf(calls); percent >= 1) {
        addOnce(notes, {fmt::format("{} of the time is in {} outside every iteration.", formatPercent(percent),
                                    countOf(outside.size(), "call")),
                        {Remedy::filter("leave those out", "iteration>0")}});
    }
}

} // namespace

RowSet trainingCalls(const Subject& subject, Messages& notes) {
    const RowSet training = subject.passing({Filter::equal("stage", "train")});
    RowSet shown = subject.withoutRivals(training, subject.logColumn());
    if (shown.size() < subject.rows.size()) {
        notes.push_back({fmt::format("{} from set-up left out.", countOf(subject.rows.size() - shown.size(), "call")),
                         {Remedy::filter("see them", "stage=init")}});
    }
    return shown;
}

std::vector<RowSet> callsOfEachLog(const Subject& subject, Messages& notes) {
    const RowSet calls = trainingCalls(subject, notes);
    const Column& logs = subject.table[subject.logColumn()];
    std::vector<RowSet> ofEach;
    for (const Value& log : logs.distinct(calls)) {
        ofEach.push_back(logs.setWhere(calls, CellTest::equalTo(log)));
    }
    return ofEach;
}

std::size_t warmUpIterations(const Dataset& log) {
    if (log.tableNamed(tables::steps).rowCount() == 0) {
        return 0;
    }
    const Column& times = log.tableNamed(tables::steps)["time_us"];
    const double medianUs = Distribution(times.knownNumbers(log.tableNamed(tables::steps).allRows())).median();
    std::size_t count = 0;
    while (count < times.size() && times.number(count) > 2 * medianUs) {
        ++count;
    }
    return count;
}

void nameLogsAsSource(Table& results) {
    if (results.has("job_path")) {
        results.set("source", results["job_path"]);
        results = results.select(unionOf({"source"}, without(results.names(), {"job_path"})));
    }
}

RowSet steadyCallsOfOneRank(const Subject& subject, const RowSet& calls, Messages& notes) {
    const Table& table = subject.table;
    const std::vector<Value> ranks = table["rank"].distinct(calls);
    const RowSet ofOne = ranks.empty() ? calls : table["rank"].setWhere(calls, CellTest::equalTo(ranks.front()));
    if (ofOne.size() < calls.size()) {
        addOnce(notes, {fmt::format("These are the calls of rank {}.", ranks.front().toString()),
                        {{"choose another", Remedy::Means::Filter, "rank", "", "N"}}});
    }
    const std::size_t warmUp = warmUpIterations(subject.datasetOf(ofOne.front()));
    RowSet steady = warmUp == 0 ? ofOne : ofOne - table["iteration"].setWhere(ofOne, {0, static_cast<double>(warmUp)});
    if (steady.size() < ofOne.size()) {
        addOnce(notes, fmt::format("Warm-up is left out: {} that took over twice the median.",
                                   countOf(warmUp, "leading iteration")));
    }
    noteCallsOutsideIterations(table, steady, notes);
    return steady;
}

Column ranksFilledIn(const Table& table, RowSpan calls, const std::string& logColumn) {
    const Column& stated = table["ranks"];
    if (const std::size_t known = stated.knownNumbers(calls).size(); known == 0 || known == calls.size()) {
        return stated;
    }
    std::vector<double> ranks(table.rowCount(), unknown);
    for (const RowSpan alike : Groups(table, calls, {logColumn, "op", "group", "bytes"})) {
        const std::vector<Value> values = stated.distinct(alike);
        for (const Row call : alike) {
            ranks[call] = values.size() == 1 ? values.front().number() : stated.number(call);
        }
    }
    return Column::ofNumbers(std::move(ranks));
}

Table totalsBySize(const Subject& subject, const RowSet& calls, Messages& notes) {
    const Names alike{"op", "group", "bytes", "ranks"};
    const std::vector<CallTotal> parts = totalsBy(alike, subject, steadyCallsOfOneRank(subject, calls, notes), notes);
    Rows firsts(parts.size());
    std::ranges::transform(parts, firsts.begin(), &CallTotal::row);
    Table table = subject.table.select(unionOf(alike, {subject.logColumn()})).take(firsts);
    table.set("ranks", ranksFilledIn(table, table.allRows(), subject.logColumn()));

    std::vector<CallTotal> totals;
    for (const RowSpan ofOneSize : Groups(table, {"op", "ranks", "bytes"})) {
        CallTotal& total = totals.emplace_back(CallTotal{ofOneSize.front()});
        for (const Row part : ofOneSize) {
            total.count += parts[part].count;
            total.totalUs += parts[part].totalUs;
        }
    }
    sortByTime(totals);
    TableBuilder sizes({"op", "ranks", "bytes", "count", "total_us"});
    for (const CallTotal& total : totals) {
        sizes.addRow(table["op"].text(total.row), table["ranks"].number(total.row), table["bytes"].number(total.row),
                     total.count, total.totalUs);
    }
    return sizes.finish();
}

} // namespace ringside
