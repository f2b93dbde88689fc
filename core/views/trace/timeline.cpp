// Every event of a job along one time axis, with a lane for each rank.

#include "core/base/units.h"
#include "core/table/statistics/distribution.h"
#include "core/views/trace/joined_events.h"
#include "core/views/trace/late_ranks.h"
#include "core/views/trace/timeline_chart.h"
#include "core/views/views.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {

namespace {

Names timelineSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"job_path"};
}

/// The range that is dragged here is for the other views, and filters on calls would hide all else.
bool choosesLanes(std::string_view column) {
    return isOneOf(column, Spellings{"source", "job_path", "rank", "step", "iteration", "lane", "class", "name"});
}

std::string clockNote(const Subject& subject) {
    const Table& table = subject.table;
    if (table["rank"].distinct(subject.rows).size() < 2) {
        return {};
    }
    const std::size_t unaligned = table["rank"].distinct(subject.passing({Filter::equal("shift_us", {})})).size();
    std::string rest = unaligned == 0
                           ? ""
                           : fmt::format("No call shows how the clock stands on {}, whose times are as recorded.",
                                         countOf(unaligned, "rank"));
    const std::vector<Value> residuals = table["residual_us"].distinct(subject.rows);
    if (residuals.empty()) {
        return rest;
    }
    const std::vector<Value> shifts = table["shift_us"].distinct(subject.rows);
    const double mostUs = shifts.empty() ? 0 : std::max(-shifts.front().number(), shifts.back().number());
    return join(
        {fmt::format(
             "Clocks are aligned on the ends of collectives, by up to {}; those ends still lie {} apart, as a median.",
             formatDuration(mostUs), formatDuration(residuals.back().number())),
         rest},
        " ");
}

std::string searchFinding(const Table& events, const std::string& text) {
    const RowSet found = eventsNamed(events, text);
    if (found.empty()) {
        return fmt::format("No kernel has {} in its name.", excerpt(text));
    }
    const Distribution durations(events["duration_us"].numbers(found));
    return fmt::format("{} is in the name of {}, which take {} in all; the first begins at {}.", excerpt(text),
                       countOf(found.size(), "event"), formatDuration(durations.sum()),
                       formatDuration(Distribution(events["begin_us"].numbers(found)).min()));
}

ViewResult analyseTimeline(const Subject& subject, const ViewSpec& spec) {
    const auto selected = [&subject](const char* columns) {
        const Table all = subject.table.select(split(columns, ' '));
        return subject.rows.size() == all.rowCount() ? all : all.take(subject.rows);
    };
    ViewResult result{.table = selected("source rank lane class name op step begin_us duration_us shift_us"),
                      .parts = {{Part::Pairs, selected("call pair transfer_us bytes late")}},
                      .title = "Timeline"};
    const std::size_t ranks = std::max<std::size_t>(subject.table["rank"].distinct(subject.rows).size(), 1);
    const std::string sought = spec.option("find");
    result.finding =
        sought.empty() ? join({fmt::format("{} on {}.", countOf(subject.rows.size(), "event"), countOf(ranks, "rank")),
                               describeLateRank(subject)},
                              " ")
                       : searchFinding(result.table, sought);
    result.notes = messagesOf(without({clockNote(subject)}, {""}));
    addAll(result.notes, pairingNotes(subject));
    if (!subject.table["step"].hasNumber(subject.rows)) {
        result.notes.emplace_back("The trace marks no steps.");
    }
    // A report has no use for the first few of a million events.
    result.key = result.table.take({});
    return result;
}

void offerStreams(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
    choice.values = {{"", "no rank"}, {"all", "all ranks"}};
    for (const Value& rank : subject.table["rank"].distinct(subject.rows)) {
        choice.values.emplace_back(rank.toString(), "rank " + rank.toString());
    }
}

bool anyHasTimes(const Datasets& logs) {
    return std::ranges::any_of(logs, [](const auto& log) { return hasTimes(*log); });
}

} // namespace

View timelineView() {
    return {.name = "timeline",
            .shortTitle = "Timeline",
            .kind = Kind::CommLog,
            .options = {{.key = "streams",
                         .title = "Streams of",
                         .help = "The rank whose streams get a lane each, or all",
                         .placeholder = "RANK",
                         .offer = offerStreams},
                        {.key = "find",
                         .title = "Find",
                         .help = "Pick out the kernels that have this in their name",
                         .placeholder = "TEXT",
                         .example = "a kernel's name"}},
            .sliceColumns = timelineSliceColumns,
            .analyse = analyseTimeline,
            .draw = timelineChart,
            .suits = anyHasTimes,
            .table = tables::events,
            .heeds = choosesLanes,
            .actions = {Action::ShowMoment}};
}

} // namespace ringside
