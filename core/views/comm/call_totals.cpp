#include "core/views/comm/call_totals.h"

#include "core/table/partition.h"
#include "core/views/table_memo.h"

namespace ringside {
namespace {

struct Tally {
    CallTotal total;
    bool isEstimated = false;

    void add(Row row, double count, double timeUs, double statedTotalUs) {
        total.row = std::min(total.row, row);
        total.count += count;
        total.totalUs += knownOr(statedTotalUs, count * timeUs);
        if (count > 1 && !isKnown(statedTotalUs)) {
            isEstimated = true;
        }
    }

    void operator+=(const Tally& later) {
        total = {std::min(total.row, later.total.row), total.count + later.total.count,
                 total.totalUs + later.total.totalUs};
        isEstimated = isEstimated || later.isEstimated;
    }

    CallTotal finish(Messages& notes) const {
        if (isEstimated) {
            addOnce(notes, "Where a summary has no usable total, it is the count times the mean.");
        }
        return total;
    }
};

Column statedTotals(const Table& table) {
    return table.has("total_us") && table.has("averaged") ? table["total_us"] : Column::constant({}, table.rowCount());
}

std::vector<CallTotal> totalsIn(const Partition& groups, const Table& table, const RowSet& calls, Messages& notes) {
    const auto add = [](Tally& tally, auto... cells) { tally.add(cells...); };
    std::vector<CallTotal> totals;
    for (const Tally& tally : groups.tally<Tally>(calls, add, table["count"], table["time_us"], statedTotals(table))) {
        if (tally.total.row != CallTotal().row) {
            totals.push_back(tally.finish(notes));
        }
    }
    return totals;
}

} // namespace

CallTotal totalOf(const Table& table, const RowSet& calls, Messages& notes) {
    return calls.empty() ? CallTotal() : totalsIn(Partition(table, {}), table, calls, notes).front();
}

CallTotal totalOfListed(const Table& table, RowSpan calls, Messages& notes) {
    const std::vector<double> counts = table["count"].numbers(calls);
    const std::vector<double> times = table["time_us"].numbers(calls);
    const std::vector<double> stated = statedTotals(table).numbers(calls);
    Tally tally;
    for (std::size_t at = 0; at < calls.size(); ++at) {
        tally.add(calls[at], counts[at], times[at], stated[at]);
    }
    return tally.finish(notes);
}

std::vector<CallTotal> totalsBy(const Names& columns, const Subject& subject, const RowSet& calls, Messages& notes) {
    return totalsIn(*subject.memo->of<Partition>(columns, subject.table, columns), subject.table, calls, notes);
}

void sortByTime(std::vector<CallTotal>& totals) {
    std::ranges::stable_sort(totals, std::greater(), [](const CallTotal& total) { return knownOr(total.totalUs, -1); });
}

} // namespace ringside
