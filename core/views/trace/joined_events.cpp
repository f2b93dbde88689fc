#include "core/views/trace/joined_events.h"

#include "core/base/error.h"
#include "core/catalog/event_classes.h"
#include "core/table/groups.h"
#include "core/views/comm/jobs.h"
#include "core/views/trace/job_clocks.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ringside {

namespace {

/// The calls of all the logs, and what was worked out from them.
struct PairedCalls {
    explicit PairedCalls(Table calls) : table(std::move(calls)), pairs(table, logColumnOf(table)) {}

    Table table;
    CallPairs pairs;
};

/// As the table of a trace would have them.
Table callsAsEvents(const Dataset& log) {
    const Table& calls = log.table;
    const Column& starts = calls["start_us"];
    Rows order;
    for (const RowSpan own : Groups(calls, starts.setWhere(calls.everyRow(), CellTest::anyNumber()), {"rank"})) {
        std::ranges::copy(own, std::back_inserter(order));
        std::stable_sort(order.end() - std::ssize(own), order.end(),
                         [&starts](Row one, Row other) { return starts.number(one) < starts.number(other); });
    }
    Table events = calls.select({"rank", "op", "iteration"}).take(order);
    const double originUs = std::floor(starts.number(order.front()));
    events.fill("origin_us", originUs);
    events.fill("class", event_class::comm);
    events.set("lane", computeColumn(order.size(), [&](Row row) {
                   return calls["group"].at(order[row]).known() ? calls["group"].at(order[row]) : Value("calls");
               }));
    events.set("name", events["op"]);
    const Table& steps = log.tableNamed(tables::steps);
    events.set("step", computeColumn(order.size(), [&, &iterations = events["iteration"]](Row row) {
                   const double iteration = iterations.number(row);
                   return steps.has("step") && isKnown(iteration)
                              ? steps["step"].number(static_cast<Row>(iteration) - 1)
                              : iteration;
               }));
    events.set("begin_us", computeColumn(order.size(), [&](Row row) { return starts.number(order[row]) - originUs; }));
    events.set("duration_us", calls["time_us"].take(order));
    events.set("call", Column::ofNumbers({order.begin(), order.end()}));
    return events;
}

void placeOnAxis(Table& events, const std::string& job, const JobClocks& clocks) {
    const Column own = events["begin_us"];
    Column begins;
    Column shifts;
    for (const auto& [rank, first, end] : ranksOfEvents(events)) {
        const double originUs = clocks.placeUs(job, rank, events["origin_us"].number(first));
        begins.append(Column::derived(end - first, [own, originUs, start = first](std::size_t row) {
            return std::round(1000 * (originUs + own.number(start + row))) / 1000;
        }));
        shifts.append(Column::constant(clocks.shiftUs(job, rank), end - first));
    }
    events.set("own_begin_us", own);
    events.set("begin_us", begins);
    events.set("shift_us", shifts);
}

void linkToCalls(Table& events, std::size_t firstCall, const std::shared_ptr<const PairedCalls>& calls) {
    const auto ofCall = [&, own = events["call"]](const auto& read) {
        return Column::derived(own.size(), [=](std::size_t row) {
            const double call = own.number(row);
            return isKnown(call) ? read(static_cast<Row>(static_cast<double>(firstCall) + call)) : unknown;
        });
    };
    const auto transferUs = [calls](Row call) {
        const std::uint32_t pair = calls->pairs.callOfRow[call];
        return pair == CallPairs::unpaired ? unknown : calls->pairs.transferUs[pair];
    };
    events.set("bytes", ofCall([sizes = calls->table["bytes"]](Row call) { return sizes.number(call); }));
    events.set("group_size", ofCall([ranks = calls->table["ranks"]](Row call) { return ranks.number(call); }));
    events.set("pair", ofCall([calls](Row call) {
                   const std::uint32_t pair = calls->pairs.callOfRow[call];
                   return pair == CallPairs::unpaired ? unknown : pair;
               }));
    events.set("transfer_us", ofCall(transferUs));
    events.set("late", ofCall([transferUs, times = calls->table["time_us"]](Row call) {
                   return times.number(call) == transferUs(call) ? 1.0 : 0.0;
               }));
    events.set("call", ofCall([](Row call) { return static_cast<double>(call); }));
}

} // namespace

bool hasTimes(const Dataset& log) {
    return log.hasTable(tables::events) ||
           (log.table.has("start_us") && log.table["start_us"].hasNumber(log.table.everyRow()));
}

Names eventBookkeeping() {
    return split("origin_us own_begin_us call group_size pair late refusals residual_us", ' ');
}

void joinEvents(Subject& subject) {
    const Datasets& logs = subject.datasets;
    if (std::ranges::none_of(logs, [](const auto& log) { return hasTimes(*log); })) {
        throw Error("no log says when its calls began; that takes a profiler trace, an Nsight Systems export or a "
                    "table with start_us");
    }
    // A long log without times would be paired for nothing.
    Datasets timed = logs;
    std::erase_if(timed, [](const auto& log) { return !hasTimes(*log); });
    subject.datasets = timed;
    const Names jobs = jobsOf(timed);
    const auto calls = std::make_shared<const PairedCalls>(callsOfJobs(timed, jobs));
    const JobClocks clocks(timed, jobs, calls->pairs);

    std::vector<Table> tables;
    std::size_t firstCall = 0;
    Row start = 0;
    for (const auto& log : timed) {
        const std::string& job = jobs[tables.size()];
        Table& events =
            tables.emplace_back(log->hasTable(tables::events) ? log->tableNamed(tables::events) : callsAsEvents(*log));
        placeOnAxis(events, job, clocks);
        linkToCalls(events, firstCall, calls);
        const auto outcome = calls->pairs.outcomes.find(job);
        events.fill("residual_us", outcome == calls->pairs.outcomes.end() ? unknown : outcome->second.residualUs);
        events.fill("refusals", calls->pairs.describeRefusals(job));
        events.fill("source", log->path);
        events.fill("job_path", job);
        events.startWith(split("source rank lane class name op step begin_us duration_us shift_us", ' '));
        subject.starts.push_back(std::exchange(start, start + static_cast<Row>(events.rowCount())));
        firstCall += log->table.rowCount();
    }
    subject.table = Table::concat(tables);
}

Messages pairingNotes(const Subject& events) {
    Messages notes;
    const Table& table = events.table;
    for (const Value& job : table["job_path"].distinct(events.rows)) {
        const RowSet own = table["job_path"].setWhere(table.everyRow(), CellTest::equalTo(job));
        for (const std::string& note :
             {describeMissingRanks(events.datasetOf(own.front()),
                                   std::max<std::size_t>(table["rank"].distinct(own).size(), 1)),
              std::string(table["refusals"].text(own.front()))}) {
            if (!note.empty()) {
                addOnce(notes, note);
            }
        }
    }
    return notes;
}

} // namespace ringside
