#include "core/views/family.h"

#include "core/base/error.h"
#include "core/views/comm/jobs.h"
#include "core/views/stated_counts.h"
#include "core/views/table_memo.h"
#include "core/views/trace/job_clocks.h"
#include "core/views/trace/joined_events.h"

#include <fmt/format.h>

namespace ringside {

namespace {

void joinLogs(Subject& subject, const std::string& /*stat*/) {
    const Names jobs = jobsOf(subject.datasets);
    subject.table = callsOfJobs(subject.datasets, jobs);
    if (subject.table.has("start_us") && !subject.table.has("begin_us")) {
        const auto pairs = subject.memo->of<CallPairs>({}, subject.table, std::string(logColumnOf(subject.table)));
        subject.table.set("begin_us", JobClocks(subject.datasets, jobs, *pairs).beginsOf(subject.table));
    }
}

/// Every view of calls is about their time, which NCCL's debug lines do not give.
void leaveOutUntimedLogs(Subject& subject, const ViewSpec& /*spec*/) {
    if (subject.tableName != tables::rows) {
        return;
    }
    Names untimed;
    for (const auto& log : subject.datasets) {
        if (log->table.rowCount() > 0 && !log->table["time_us"].hasNumber(log->table.everyRow())) {
            untimed.push_back(subject.nameOf(log->path));
            subject.rows = subject.rows - subject.passing({Filter::equal("source", log->path)});
        }
    }
    if (untimed.empty()) {
        return;
    }
    const std::string cause = fmt::format("no call is timed in {}", join(untimed, ", "));
    if (untimed.size() == subject.datasets.size()) {
        throw Error("{}; its sizes and counts can be listed as rows, or planned as a sweep", cause);
    }
    subject.notes.emplace_back(fmt::format("Left out, since {}.", cause));
}

} // namespace

Family commLogFamily() {
    return {.kind = Kind::CommLog,
            .join = joinLogs,
            .joinOther = joinEvents,
            .joinedTable = tables::events,
            .narrow = leaveOutUntimedLogs,
            .statedCount = statedRanks,
            .seriesColumn = "op",
            .withoutFilter = eventBookkeeping()};
}

} // namespace ringside
