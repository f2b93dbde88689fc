#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/table/partition.h"
#include "core/table/statistics/distribution.h"
#include "core/views/comm/call_pairs.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/comm/jobs.h"
#include "core/views/table_memo.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>

namespace ringside {
namespace {

Names stragglersSliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn()};
}

/// Of the selected calls of one rank.
struct RankTally {
    std::size_t unpaired = 0;
    std::size_t calls = 0;
    std::size_t waitedFor = 0;
    double waitUs = 0;
    double transferUs = 0;

    void operator+=(const RankTally& more) {
        unpaired += more.unpaired;
        calls += more.calls;
        waitedFor += more.waitedFor;
        waitUs += more.waitUs;
        transferUs += more.transferUs;
    }
};

struct Waiting {
    /// For each group of the partition.
    std::vector<RankTally> ranks;
    /// Those that are selected on some rank.
    std::size_t pairedCalls;
};

Waiting waitingIn(const Subject& subject, const Partition& ranks, const RowSet& selected) {
    const std::string jobColumn = subject.logColumn();
    const auto pairs = subject.memo->of<CallPairs>({}, subject.table, jobColumn);
    std::vector<std::uint8_t> isSelected(pairs->transferUs.size());
    const auto add = [calls = pairs->callOfRow.data(), transfers = pairs->transferUs.data(),
                      flags = isSelected.data()](RankTally& tally, Row row, double timeUs) {
        const std::uint32_t call = calls[row];
        if (call == CallPairs::unpaired) {
            ++tally.unpaired;
            return;
        }
        const double transferUs = transfers[call];
        ++tally.calls;
        tally.waitedFor += timeUs == transferUs ? 1 : 0;
        tally.waitUs += timeUs - transferUs;
        tally.transferUs += transferUs;
        std::atomic_ref(flags[call]).store(1, std::memory_order_relaxed);
    };
    std::vector<RankTally> tallies = ranks.tally<RankTally>(selected, add, subject.table["time_us"]);
    return {std::move(tallies), static_cast<std::size_t>(std::ranges::count(isSelected, 1))};
}

std::string stragglersFinding(const Table& ranks, std::size_t calls, bool filtered) {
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
    if (longestUs == 0) {
        return "No rank waits for another.";
    }
    const std::string ownWait = waitOf(late) == 0 ? "never waits" : "waits only " + formatDuration(waitOf(late));
    return fmt::format(
        "The others wait most often for rank {}: it comes last in {} of {}, {}.", ranks["rank"].number(late),
        formatPrecise(ranks["waited_for"].number(late)), countOf(calls, "call"),
        waitOf(late) < longestUs ? fmt::format("and so {} itself, against up to {}", ownWait, formatDuration(longestUs))
                                 : "yet in all it waits longest itself");
}

/// One rank comes last in nearly every call, and another loses more to waiting than a tenth of its transfers.
bool oneRankHoldsUp(const Table& ranks, std::size_t calls) {
    constexpr std::size_t fewestCalls = 8;
    const auto isLate = [&](Row rank) { return ranks["waited_for"].number(rank) >= 0.9 * static_cast<double>(calls); };
    const auto waits = [&](Row rank) {
        return ranks["wait_us"].number(rank) > 0.1 * ranks["transfer_us"].number(rank);
    };
    return calls >= fewestCalls && std::ranges::any_of(ranks.allRows(), isLate) &&
           std::ranges::any_of(ranks.allRows(), waits);
}

ViewResult analyseStragglers(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result{.title = "Which rank the others wait for", .identity = {"rank"}};
    const Table& table = subject.table;
    const Names columns{subject.logColumn(), "rank"};
    const auto groups = subject.memo->of<Partition>(columns, table, columns);
    const auto [tallies, paired] = waitingIn(subject, *groups, trainingCalls(subject, result.notes));

    TableBuilder ranks({"source", "rank", "calls", "waited_for", "wait_us", "transfer_us"});
    std::size_t unpaired = 0;
    std::set<Value> jobsShown;
    std::set<Value> jobsLackingRanks;
    for (std::size_t group = 0; group < tallies.size(); ++group) {
        const RankTally& tally = tallies[group];
        const Value job = table[subject.logColumn()].at(groups->firstRow(group));
        const double rank = table["rank"].number(groups->firstRow(group));
        const bool shown = tally.calls + tally.unpaired > 0;
        if (shown) {
            jobsShown.insert(job);
        } else if (isKnown(rank)) {
            jobsLackingRanks.insert(job);
        }
        unpaired += isKnown(rank) ? tally.unpaired : 0;
        if (tally.calls > 0) {
            ranks.addRow(job, rank, tally.calls, tally.waitedFor, tally.waitUs, tally.transferUs);
        }
    }
    const bool filtered =
        std::ranges::any_of(jobsShown, [&](const Value& job) { return jobsLackingRanks.contains(job); });
    result.table = ranks.finish();
    result.finding = stragglersFinding(result.table, paired, filtered);
    result.news = newsOf(false, oneRankHoldsUp(result.table, paired));
    result.notes.emplace_back(
        "The shortest time of a call over the ranks is its transfer and the rest is waiting, so the "
        "rank that looks fastest is the late one.");
    if (unpaired > 0 && paired > 0) {
        result.notes.emplace_back(countOf(unpaired, "call") + " without a match on other ranks left out.");
    }
    for (const Value& job : jobsShown) {
        const RowSet own = table[subject.logColumn()].setWhere(table.everyRow(), CellTest::equalTo(job));
        const auto pairs = subject.memo->of<CallPairs>({}, table, std::string(subject.logColumn()));
        addAll(result.notes, messagesOf(without({pairs->describeRefusals(job.text()),
                                                 describeMissingRanks(subject.datasetOf(own.front()),
                                                                      table["rank"].distinct(own).size())},
                                                {""})));
    }
    return result;
}

bool hasSeveralRanks(const Datasets& logs) {
    return std::ranges::any_of(logs, [&logs](const auto& log) {
        const Column& ranks = log->table["rank"];
        return ranks.isConstant() ? log->table.has("job_path") && logs.size() > 1
                                  : ranks.distinct(log->table.everyRow()).size() > 1;
    });
}

Names describeRank(const Table& ranks, std::size_t row) {
    return HoverText("Rank " + ranks["rank"].at(row).toString())
        .add("Paired calls", ranks["calls"].at(row))
        .add("Came last in", ranks["waited_for"].at(row))
        .add("Waiting", formatDurationPrecisely(ranks["wait_us"].number(row)))
        .add("Transfer", formatDurationPrecisely(ranks["transfer_us"].number(row)))
        .lines();
}

Chart drawStragglers(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& ranks = result.table;
    const Rows all = ranks.allRows();
    const auto totalOf = [&ranks](Row row) { return ranks["transfer_us"].number(row) + ranks["wait_us"].number(row); };
    const double mostOften = Distribution(ranks["waited_for"].knownNumbers(all)).max();
    const Paint waiting = paints::blue.tint(0.35);
    const double room = 0.5 + std::max(0.0, (4 - static_cast<double>(all.size())) / 2);
    Panel panel{.x = {"Rank, with the calls in which it came last",
                      Axis::Scale::Bands,
                      {-room, static_cast<double>(all.size()) - 1 + room}},
                .y = axisAround("Time in paired calls", {0, totalOf(std::ranges::max(all, {}, totalOf))}, false)};
    panel.y.format = formatDurationPrecisely;
    for (const Row row : all) {
        const double x = row;
        const double transferUs = ranks["transfer_us"].number(row);
        const bool late = ranks["waited_for"].number(row) == mostOften;
        panel.x.cellNames.push_back(printable(ranks["rank"].at(row).toString()) + "\nlast in " +
                                    printable(formatPrecise(ranks["waited_for"].number(row))));
        panel.boxes.push_back({Area::sized(x - 0.34, 0, 0.68, transferUs), late ? paints::vermilion : paints::blue});
        panel.boxes.push_back({Area::sized(x - 0.34, transferUs, 0.68, ranks["wait_us"].number(row)), waiting});
        panel.boxes.push_back({.area = Area::sized(x - 0.5, 0, 1, panel.y.range.high), .id = row});
    }
    return {.legend = {{"transfer", paints::blue},
                       {"transfer of the rank that is most often last", paints::vermilion},
                       {"waiting for others", waiting}},
            .panels = {panel},
            .panelSize = {800, 360},
            .describe = [ranks](std::size_t row) { return describeRank(ranks, row); }};
}

} // namespace

View stragglersView() {
    return {.name = "stragglers",
            .shortTitle = "Stragglers",
            .kind = Kind::CommLog,
            .sliceColumns = stragglersSliceColumns,
            .analyse = analyseStragglers,
            .draw = drawStragglers,
            .opensOn = {Filter::parse("rank>0")},
            .suits = hasSeveralRanks};
}

} // namespace ringside
