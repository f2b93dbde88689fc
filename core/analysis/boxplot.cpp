#include "core/analysis/boxes.h"
#include "core/analysis/comm_logs.h"
#include "core/analysis/views.h"
#include "core/data/group_statistics.h"
#include "core/data/groups.h"

#include <fmt/core.h>

namespace ringside {
namespace {

Names sliceColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    return {subject.logColumn(), "stage"};
}

void addBox(const Table& table, RowSpan calls, const Distribution& times, Boxes& boxes) {
    if (!table.has("averaged") || table["averaged"].text(calls.front()).empty()) {
        boxes.add(calls.front(), times);
        return;
    }
    // A summary keeps no distribution, so there is only a mean.
    double count = 0;
    double totalUs = 0;
    for (const Row line : calls) {
        count += table["count"].number(line);
        totalUs += table["count"].number(line) * table["time_us"].number(line);
    }
    boxes.add(calls.front(),
              ReportedBox{count, calls.size() == 1 ? table["time_us"].number(calls.front()) : totalUs / count});
}

void offerRanks(const Subject& subject, const ViewSpec& spec, ViewResult& result) {
    if (subject.table["rank"].isConstant()) {
        return;
    }
    std::size_t ranks = 0;
    for (const RowSpan calls : Groups(subject.table, subject.rows, {subject.logColumn()})) {
        ranks = std::max(ranks, subject.table["rank"].distinct(calls).size());
    }
    if (ranks < 2) {
        return;
    }
    result.choices.push_back({"by", "Ranks", {{"", "pooled"}, {"rank", "apart"}}, join(spec.by, ",")});
    if (!isOneOf("rank", spec.by)) {
        result.notes.push_back(
            fmt::format("The calls of {} are pooled; split them with --by rank.", countOf(ranks, "rank")));
    }
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Latency of each collective, by message size",
                      .x = "bytes",
                      .panel = "panel",
                      .xTitle = "Message size",
                      .yTitle = "Latency",
                      .choices = {scaleChoice("Axis", spec, true)}};
    const Names panelColumns = unionOf({"op", "group"}, without(spec.by, {"bytes"}));
    result.identity = unionOf(panelColumns, {"bytes"});
    const Names columns = unionOf({subject.logColumn(), "stage"}, result.identity);

    Boxes boxes;
    ColumnBuilder ranksOfBoxes;
    bool ranksDiffer = false;
    const Column& times = subject.table["time_us"];
    const Groups groups(subject.table, trainingCalls(subject, result.notes), columns);
    const std::vector<Distribution> timesOfGroups = distributionsOf(times, {groups.begin(), groups.end()});
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const RowSpan calls = groups[group];
        // AICB leaves out the size of a group on some of its calls. That makes no second box; two different sizes do.
        const std::vector<Value> ranks = subject.table["ranks"].distinct(calls);
        if (ranks.size() < 2) {
            addBox(subject.table, calls, timesOfGroups[group], boxes);
            ranksOfBoxes.add(ranks.empty() ? Value() : ranks.front());
            continue;
        }
        ranksDiffer = true;
        for (const RowSpan alike : Groups(subject.table, calls, {"ranks"})) {
            addBox(subject.table, alike, Distribution(times.knownNumbers(alike)), boxes);
            ranksOfBoxes.add(subject.table["ranks"].at(alike.front()));
        }
    }
    boxes.finish(subject.table.select(unionOf(columns, {"ranks"})), result);

    Table& table = result.table;
    table.set("ranks", ranksOfBoxes.finish());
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
    if (subject.table.has("averaged") && !subject.table["averaged"].distinct(subject.rows).empty()) {
        result.notes.emplace_back("DeepSpeed's means leave out the fastest and the slowest tenth.");
    }
    result.finding = findingOfBoxes(subject, table, {"op", "group", "bytes"}, "call");
    return result;
}

} // namespace

View boxplotView() {
    return {.name = "boxplot",
            .tabTitle = "Boxplots",
            .kind = Kind::CommLog,
            .takesBy = true,
            .sliceColumns = sliceColumns,
            .analyse = analyse,
            .opensOn = {Filter::equal("stage", "train")}};
}

} // namespace ringside
