#include "core/views/charts/boxplot.h"

#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/table/groups.h"
#include "core/table/statistics/sorted_groups.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/common/boxes.h"
#include "core/views/table_memo.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <ranges>

namespace ringside {
namespace {

Names boxplotSliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn(), "stage"};
}

/// The calls of a group of `SortedGroups` that pass the filters.
struct Alike {
    std::size_t group;
    SampledBox box;
};

/// By their first calls.
std::map<Row, Alike> findAlike(const SortedGroups& groups, const RowSet& calls) {
    std::map<Row, Alike> found;
    std::mutex mutex;
    const auto summarise = [&](std::size_t group) {
        if (const auto [first, times] = groups.shareOf(group, calls); first) {
            Alike alike{group, SampledBox(times)};
            const std::scoped_lock lock(mutex);
            found.emplace(*first, std::move(alike));
        }
    };
    forEachInParallel(groups.size(), summarise, threadsFor(calls.size()));
    return found;
}

bool isAveraged(const Table& table, Row line) {
    return table.has("averaged") && !table["averaged"].text(line).empty();
}

/// A summary keeps no distribution, so there is only a mean.
ReportedBox reportedMeanOf(const Table& table, RowSpan lines) {
    double count = 0;
    double totalUs = 0;
    for (const Row line : lines) {
        count += table["count"].number(line);
        totalUs += table["count"].number(line) * table["time_us"].number(line);
    }
    return {count, lines.size() == 1 ? table["time_us"].number(lines.front()) : totalUs / count};
}

/// Sets the table to a box for each value of the columns. Returns whether some had to be split by the size of the
/// group.
bool addBoxes(const Subject& subject, const Names& columns, ViewResult& result) {
    const Table& table = subject.table;
    const RowSet calls = trainingCalls(subject, result.notes);
    const Names key = unionOf(columns, {"ranks"});
    const auto groups = subject.memo->of<SortedGroups>(key, table, key, table["time_us"]);
    const std::map<Row, Alike> alike = findAlike(*groups, calls);
    Boxes boxes;
    ColumnBuilder ranksOfBoxes;
    const auto addBox = [&](RowSpan firsts, const Value& ranks) {
        ranksOfBoxes.add(ranks);
        if (firsts.size() == 1 && !isAveraged(table, firsts.front())) {
            boxes.add(firsts.front(), alike.at(firsts.front()).box);
            return;
        }
        Rows rows;
        for (const Row first : firsts) {
            std::ranges::copy(groups->rowsOf(alike.at(first).group, calls), std::back_inserter(rows));
        }
        if (isAveraged(table, firsts.front())) {
            boxes.add(firsts.front(), reportedMeanOf(table, rows));
        } else {
            boxes.add(firsts.front(), SampledBox(Distribution(table["time_us"].knownNumbers(rows))));
        }
    };

    bool ranksDiffer = false;
    const auto firstCalls = std::views::keys(alike);
    for (const RowSpan firsts : Groups(table, Rows(firstCalls.begin(), firstCalls.end()), columns)) {
        // AICB leaves out the size of a group on some of its calls. That makes no second box; two different sizes do.
        if (const std::vector<Value> ranks = table["ranks"].distinct(firsts); ranks.size() < 2) {
            addBox(firsts, ranks.empty() ? Value() : ranks.front());
            continue;
        }
        ranksDiffer = true;
        for (const RowSpan ofOneSize : Groups(table, firsts, {"ranks"})) {
            addBox(ofOneSize, table["ranks"].at(ofOneSize.front()));
        }
    }
    boxes.finish(table.select(unionOf(columns, {"ranks"})), result);
    result.table.set("ranks", ranksOfBoxes.finish());
    return ranksDiffer;
}

void offerRanks(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    if (subject.table["rank"].isConstant()) {
        return;
    }
    std::size_t ranks = 0;
    for (const Value& log : subject.table[subject.logColumn()].distinct(subject.rows)) {
        const RowSet calls = subject.passing({Filter::equal(subject.logColumn(), log)});
        ranks = std::max(ranks, subject.table["rank"].distinct(calls).size());
    }
    if (ranks < 2) {
        return;
    }

    if (!isOneOf("rank", spec.by)) {
        result.notes.push_back({fmt::format("The calls of {} are pooled.", countOf(ranks, "rank")),
                                {Remedy::viewSetting("split them", "by", "rank")}});
    }
}

ViewResult analyseBoxplot(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Latency of each collective, by message size",
                      .x = "bytes",
                      .panel = "panel",
                      .xTitle = "Message size",
                      .yTitle = "Latency"};
    const Names panelColumns = unionOf({"op", "group"}, without(spec.by, {"bytes"}));
    result.identity = unionOf(panelColumns, {"bytes"});
    const bool ranksDiffer = addBoxes(subject, unionOf({subject.logColumn(), "stage"}, result.identity), result);

    Table& table = result.table;
    nameLogsAsSource(table);
    std::erase(result.identity, "job_path");
    offerRanks(subject, spec, result);
    // Ranks stand side by side, where one that is late shows at a glance.
    const bool byRank = spec.by == Names{"rank"};
    const Names named = unionOf(byRank ? Names{"op", "group", "bytes"} : without(panelColumns, {"job_path"}),
                                ranksDiffer ? Names{"ranks"} : Names{});
    if (byRank) {
        std::tie(result.x, result.xTitle) = std::pair("rank", "Rank");
    }
    table.set(result.panel,
              computeColumn(table.rowCount(), [&](Row box) { return describeRow(subject, table, box, named); }));
    if (subject.table.has("averaged") && !subject.passing({Filter::equal("averaged", true)}).empty()) {
        result.notes.emplace_back("DeepSpeed's means leave out the fastest and the slowest tenth.");
    }
    result.finding = findingOfBoxes(subject, table, {"op", "group", "bytes"}, "call");
    return result;
}

} // namespace

View boxplotView() {
    Option ranks = byOption("Ranks", {{"", "pooled"}, {"rank", "apart"}});
    ranks.offer = [](Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
        if (subject.table["rank"].distinct(subject.rows).size() < 2) {
            choice.values.clear();
        }
    };
    return {.name = "boxplot",
            .shortTitle = "Boxplots",
            .kind = Kind::CommLog,

            .options = {scaleOption("Axis", true), ranks},
            .sliceColumns = boxplotSliceColumns,
            .analyse = analyseBoxplot,
            .draw = boxplotChart,
            .opensOn = {Filter::equal("stage", "train")}};
}

} // namespace ringside
