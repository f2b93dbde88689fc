#include "core/analysis/comm_logs.h"

#include "core/data/groups.h"
#include "core/data/statistics.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// They may be of an unfinished iteration, or of a checkpoint or the logger itself, so they count but are pointed out.
void noteCallsOutsideIterations(const Table& table, RowSpan calls, Names& notes) {
    const Rows outside = Filter::equal("iteration", {}).apply(table, calls);
    if (outside.empty() || outside.size() == calls.size()) {
        return;
    }
    const auto timeOf = [&](RowSpan some) { return totalOf(table, some, notes).totalUs; };
    if (const double percent = 100 * timeOf(outside) / timeOf(calls); percent >= 1) {
        addOnce(
            notes,
            fmt::format("{} of the time is in {} outside every iteration; leave those out with --where 'iteration>0'.",
                        formatPercent(percent), countOf(outside.size(), "call")));
    }
}

} // namespace

RowSet trainingCalls(const Subject& subject, Names& notes) {
    const RowSet training = subject.passing({Filter::equal("stage", "train")});
    RowSet shown = subject.withoutRivals(training, subject.logColumn());
    if (shown.size() < subject.rows.size()) {
        notes.push_back(fmt::format("{} from set-up left out; see them with --where stage=init.",
                                    countOf(subject.rows.size() - shown.size(), "call")));
    }
    return shown;
}

std::size_t warmUpIterations(const Dataset& log) {
    if (log.iterations.rowCount() == 0) {
        return 0;
    }
    const Column& times = log.iterations["time_us"];
    const double medianUs = Distribution(times.knownNumbers(log.iterations.allRows())).median();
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

Rows steadyCallsOfOneRank(const Subject& subject, RowSpan calls, Names& notes) {
    const Table& table = subject.table;
    const Groups byRank(table, calls, {"rank"});
    const Row first = byRank[0].front();
    if (byRank.size() > 1) {
        addOnce(notes, fmt::format("These are the calls of rank {}; choose another with --where rank=N.",
                                   table["rank"].at(first).toString()));
    }
    const auto warmUp = static_cast<double>(warmUpIterations(subject.datasetOf(first)));
    Rows steady;
    std::ranges::remove_copy_if(byRank[0], std::back_inserter(steady), [&, &iterations = table["iteration"]](Row call) {
        return warmUp > 0 && iterations.number(call) <= warmUp;
    });
    if (steady.size() < byRank[0].size()) {
        addOnce(notes, fmt::format("Warm-up is left out: {} that took over twice the median.",
                                   countOf(static_cast<std::size_t>(warmUp), "leading iteration")));
    }
    noteCallsOutsideIterations(table, steady, notes);
    return steady;
}

CallTotal totalOf(const Table& table, RowSpan calls, Names& notes) {
    CallTotal total{calls.front()};
    const Column& counts = table["count"];
    const Column& times = table["time_us"];
    const Column totals =
        table.has("total_us") && table.has("averaged") ? table["total_us"] : Column::constant({}, table.rowCount());
    for (const Row call : calls) {
        total.count += counts.number(call);
        total.totalUs += knownOr(totals.number(call), counts.number(call) * times.number(call));
        if (counts.number(call) > 1 && !isKnown(totals.number(call))) {
            addOnce(notes, "Where a summary has no usable total, it is the count times the mean.");
        }
    }
    return total;
}

Table withRanksFilledIn(const Subject& subject, RowSpan calls) {
    Table table = subject.table;
    const Column& stated = subject.table["ranks"];
    if (const std::size_t known = stated.knownNumbers(calls).size(); known == 0 || known == calls.size()) {
        return table;
    }
    std::vector<double> ranks(table.rowCount(), unknown);
    for (const RowSpan alike : Groups(table, calls, {subject.logColumn(), "op", "group", "bytes"})) {
        const std::vector<Value> values = stated.distinct(alike);
        for (const Row call : alike) {
            ranks[call] = values.size() == 1 ? values.front().number() : stated.number(call);
        }
    }
    table.set("ranks", computeColumn(table.rowCount(), [&ranks](Row row) { return ranks[row]; }));
    return table;
}

Table totalsBySize(const Subject& subject, RowSpan calls, Names& notes) {
    const Rows steady = steadyCallsOfOneRank(subject, calls, notes);
    const Table table = withRanksFilledIn(subject, steady).select({"op", "ranks", "bytes"});
    std::vector<CallTotal> totals;
    for (const RowSpan alike : Groups(table, steady, table.names())) {
        totals.push_back(totalOf(subject.table, alike, notes));
    }
    std::ranges::stable_sort(totals, std::greater(), [](const CallTotal& total) { return knownOr(total.totalUs, -1); });
    TableBuilder sizes({"op", "ranks", "bytes", "count", "total_us"});
    for (const CallTotal& total : totals) {
        sizes.addRow(table["op"].text(total.row), table["ranks"].number(total.row), table["bytes"].number(total.row),
                     total.count, total.totalUs);
    }
    return sizes.finish();
}

} // namespace ringside
