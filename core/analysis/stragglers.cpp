#include "core/analysis/comm_logs.h"
#include "core/analysis/views.h"
#include "core/data/groups.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace ringside {
namespace {

Names sliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn()};
}

struct Tally {
    std::size_t calls = 0;
    std::size_t waitedFor = 0;
    double waitUs = 0;
    double transferUs = 0;
};

/// Pairs the calls of one job across its ranks.
class Pairing {
public:
    Pairing(const Table& table, RowSpan selected) : m_table(table), m_selected(table.rowCount()) {
        for (const Row row : selected) {
            m_selected[row] = true;
        }
    }

    /// The calls of one op on one communicator.
    void add(RowSpan calls) {
        // A send and its receive involve two ranks only, and the log does not say which.
        if (m_table["op"].text(calls.front()) == "send_recv") {
            leaveUnpaired(calls);
        } else if (m_table.has("sequence") && m_table["sequence"].knownNumbers(calls).size() == calls.size()) {
            for (const RowSpan alike : Groups(m_table, calls, {"sequence"})) {
                addByOrder(alike);
            }
        } else {
            addByOrder(calls);
        }
    }

    const std::map<double, Tally>& ranks() const { return m_ranks; }
    std::size_t paired() const { return m_paired; }
    std::size_t unpaired() const { return m_unpaired; }

private:
    /// Where ranks have different numbers of calls, nothing tells which belong together.
    void addByOrder(RowSpan calls) {
        const Groups byRank(m_table, calls, {"rank"});
        if (byRank.size() < 2 ||
            std::ranges::any_of(byRank, [&byRank](RowSpan own) { return own.size() != byRank[0].size(); })) {
            leaveUnpaired(calls);
            return;
        }
        Rows call(byRank.size());
        for (std::size_t turn = 0; turn < byRank[0].size(); ++turn) {
            std::ranges::transform(byRank, call.begin(), [turn](RowSpan own) { return own[turn]; });
            addCall(call);
        }
    }

    void addCall(const Rows& call) {
        if (std::ranges::none_of(call, [this](Row row) { return m_selected[row]; })) {
            return;
        }
        const Column& times = m_table["time_us"];
        const Column& ranks = m_table["rank"];
        const double transferUs =
            times.number(std::ranges::min(call, {}, [&times](Row row) { return times.number(row); }));
        ++m_paired;
        for (const Row row : call) {
            if (m_selected[row]) {
                Tally& tally = m_ranks[ranks.number(row)];
                ++tally.calls;
                tally.waitedFor += times.number(row) == transferUs ? 1 : 0;
                tally.waitUs += times.number(row) - transferUs;
                tally.transferUs += transferUs;
            }
        }
    }

    void leaveUnpaired(RowSpan calls) {
        m_unpaired += std::ranges::count_if(calls, [this](Row row) { return m_selected[row]; });
    }

    const Table& m_table;
    std::vector<bool> m_selected;
    std::map<double, Tally> m_ranks;
    std::size_t m_paired = 0;
    std::size_t m_unpaired = 0;
};

std::string findingOf(const Table& ranks, std::size_t calls, bool filtered) {
    if (ranks.rowCount() == 0) {
        return "No call can be paired across ranks; that takes the traces or logs of several ranks of one job.";
    }
    const auto waitOf = [&ranks](Row row) { return ranks["wait_us"].number(row); };
    const Row late = std::ranges::max(
        ranks.allRows(), {}, [&](Row row) { return std::pair(ranks["waited_for"].number(row), -waitOf(row)); });
    if (filtered) {
        return ranks["waited_for"].number(late) == 0
                   ? "None of the ranks shown ever comes last."
                   : fmt::format("Of the ranks shown, rank {} comes last most often: in {} of {}.",
                                 ranks["rank"].number(late), formatPrecise(ranks["waited_for"].number(late)),
                                 countOf(calls, "call"));
    }
    const double longestUs = waitOf(std::ranges::max(ranks.allRows(), {}, waitOf));
    return fmt::format("The others wait most often for rank {}: it comes last in {} of {}, {}.",
                       ranks["rank"].number(late), formatPrecise(ranks["waited_for"].number(late)),
                       countOf(calls, "call"),
                       waitOf(late) < longestUs ? fmt::format("and so waits only {} itself, against up to {}",
                                                              formatDuration(waitOf(late)), formatDuration(longestUs))
                                                : "yet in all it waits longest itself");
}

ViewResult analyse(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result{.title = "Which rank the others wait for", .identity = {"rank"}};
    const Table& table = subject.table;
    const Names kindOfCall = table.has("communicator") ? Names{"communicator", "op"} : Names{"group", "op"};
    TableBuilder ranks({"source", "rank", "calls", "waited_for", "wait_us", "transfer_us"});
    std::size_t paired = 0;
    std::size_t unpaired = 0;
    bool filtered = false;
    for (const RowSpan selected : Groups(table, trainingCalls(subject, result.notes), {subject.logColumn()})) {
        // Calls are paired before the filters, which may keep other ones on each rank.
        const Value job = table[subject.logColumn()].at(selected.front());
        const Rows all = Filter::parse("rank>=0").apply(
            table, Filter::equal(subject.logColumn(), job).apply(table, table.allRows()));
        Pairing pairing(table, selected);
        for (const RowSpan calls : Groups(table, all, kindOfCall)) {
            pairing.add(calls);
        }
        for (const auto& [rank, tally] : pairing.ranks()) {
            ranks.addRow(job, rank, tally.calls, tally.waitedFor, tally.waitUs, tally.transferUs);
        }
        filtered = filtered || table["rank"].distinct(selected).size() < table["rank"].distinct(all).size();
        paired += pairing.paired();
        unpaired += pairing.unpaired();
    }
    result.table = ranks.finish();
    result.finding = findingOf(result.table, paired, filtered);
    result.notes.emplace_back(
        "The shortest time of a call over the ranks is its transfer and the rest is waiting, so the "
        "rank that looks fastest is the late one.");
    if (unpaired > 0 && paired > 0) {
        result.notes.push_back(countOf(unpaired, "call") + " without a match on other ranks left out.");
    }
    return result;
}

bool hasSeveralRanks(const Datasets& logs) {
    return std::ranges::any_of(logs, [&logs](const auto& log) {
        const Column& ranks = log->table["rank"];
        return ranks.isConstant() ? log->table.has("job_path") && logs.size() > 1
                                  : ranks.distinct(log->table.allRows()).size() > 1;
    });
}

} // namespace

View stragglersView() {
    return {.name = "stragglers",
            .tabTitle = "Stragglers",
            .kind = Kind::CommLog,
            .sliceColumns = sliceColumns,
            .analyse = analyse,
            .opensOn = {Filter::parse("rank>0")},
            .suits = hasSeveralRanks};
}

} // namespace ringside
