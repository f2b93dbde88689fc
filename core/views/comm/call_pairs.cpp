#include "core/views/comm/call_pairs.h"

#include "core/table/filter.h"
#include "core/table/groups.h"

#include <algorithm>

namespace ringside {
namespace {

/// Where ranks have different numbers of calls, nothing tells which belong together.
void pairByOrder(const Table& table, RowSpan rows, CallPairs& pairs) {
    const Groups byRank(table, rows, {"rank"});
    if (byRank.size() < 2 ||
        std::ranges::any_of(byRank, [&byRank](RowSpan own) { return own.size() != byRank[0].size(); })) {
        return;
    }
    const std::size_t first = pairs.transferUs.size();
    pairs.transferUs.resize(first + byRank[0].size(), std::numeric_limits<double>::infinity());
    for (const RowSpan own : byRank) {
        const std::vector<double> times = table["time_us"].numbers(own);
        for (std::size_t turn = 0; turn < own.size(); ++turn) {
            pairs.callOfRow[own[turn]] = static_cast<std::uint32_t>(first + turn);
            pairs.transferUs[first + turn] = std::min(pairs.transferUs[first + turn], times[turn]);
        }
    }
}

} // namespace

CallPairs::CallPairs(const Table& table, const std::string& jobColumn) : callOfRow(table.rowCount(), unpaired) {
    // A send and its receive involve two ranks only, and the log does not say which.
    const RowSet pairable =
        passingRows(table, table.everyRow(), {Filter::parse("rank>=0"), Filter::parse("op!=send_recv")});
    for (const RowSpan rows :
         Groups(table, pairable, {jobColumn, table.has("communicator") ? "communicator" : "group", "op"})) {
        if (table.has("sequence") && table["sequence"].knownNumbers(rows).size() == rows.size()) {
            for (const RowSpan alike : Groups(table, rows, {"sequence"})) {
                pairByOrder(table, alike, *this);
            }
        } else {
            pairByOrder(table, rows, *this);
        }
    }
}

} // namespace ringside
