// A PyTorch profiler (Kineto) trace of one rank. A collective appears in it up to four times, and only its kernel
// counts.

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/formats/comm/segments.h"
#include "core/formats/formats.h"
#include "core/formats/trace/trace_events.h"
#include "core/io/text/json_records.h"

#include <algorithm>

namespace ringside {
namespace {

using trace::Event;

/// The last of the spans, which are in order, that holds the time on that thread; on any, if it is unknown.
const Event* spanAround(const std::vector<Event>& spans, trace::Launch launch) {
    // Spans of one thread do not overlap, so only those of a few others can lie between.
    constexpr std::ptrdiff_t mostLookedAt = 16;
    const auto after = std::ranges::upper_bound(spans, launch.timeUs, {}, &Event::startUs);
    for (auto span = after; span != spans.begin() && after - span < mostLookedAt;) {
        --span;
        if (span->holds(launch.timeUs) && (span->thread == launch.thread || !isKnown(launch.thread))) {
            return &*span;
        }
    }
    return nullptr;
}

/// Older traces say nothing on the kernel, so the annotation around its launch is asked.
trace::Collective describe(const Event& call, trace::Launch launch, const trace::Events& events) {
    const Event* annotation = isKnown(call.collective.ranks) ? nullptr : spanAround(events.annotations, launch);
    return annotation && isKnown(launch.thread) && annotation->collective.op != "coalesced" ? annotation->collective
                                                                                            : call.collective;
}

Table callsOf(const std::vector<Event>& calls, const trace::Events& events, double groupSize, Problems& problems) {
    TableBuilder rows(split("op group ranks bytes time_us iteration start_us communicator sequence warning", ' '));
    std::size_t unsized = 0;
    for (const Event& call : calls) {
        const auto found = isKnown(call.correlation) ? events.launches.find(call.correlation) : events.launches.end();
        const trace::Launch launch = found == events.launches.end() ? trace::Launch{call.startUs} : found->second;
        const trace::Collective collective = describe(call, launch, events);
        const bool staysShard = collective.isShard && isKnown(collective.bytes) && !isKnown(groupSize);
        if (staysShard) {
            problems.warn(shardProblem());
        }
        unsized += isKnown(collective.bytes) ? 0 : 1;
        // A kernel belongs to the step that launched it, however late it ran.
        const Event* step = spanAround(events.steps, {launch.timeUs});
        rows.addRow(collective.op, collective.group, knownOr(collective.ranks, groupSize),
                    collective.bytes * (collective.isShard ? knownOr(groupSize, 1) : 1), call.durationUs,
                    step ? static_cast<double>(step - events.steps.data() + 1) : unknown, call.startUs,
                    collective.communicator, collective.sequence, staysShard ? shardWarning : "");
    }
    if (unsized > 0) {
        problems.warn(
            fmt::format("the size of {} is unknown; profile with record_shapes=True", countOf(unsized, "call")));
    }
    return rows.finish();
}

void addSteps(Dataset& log, const std::vector<Event>& steps) {
    TableBuilder iterations({"iteration", "time_us"});
    for (const Event& step : steps) {
        iterations.addRow(iterations.rowCount() + 1, step.durationUs);
    }
    log.setTable(tables::steps, iterations.finish());
    log.table.fill("stage", steps.empty() ? "" : "train");
}

void addFacts(Dataset& log, const Json& about) {
    const Json& job = about["distributedInfo"];
    log.table.fill("rank", job["rank"].number());
    if (!job["rank"].value().known()) {
        log.problems.note("the trace does not give its rank");
    }
    for (const auto& [name, fact] : {std::pair{"device", &about["deviceProperties"].first()["name"]},
                                     {"backend", &job["backend"]},
                                     {"world_size", &job["world_size"]},
                                     {"nccl", &job["nccl_version"]}}) {
        if (fact->value().known()) {
            log.facts.emplace_back(name, fact->value().toString());
        }
    }
}

} // namespace

std::optional<Dataset> readProfilerTrace(const Input& input) {
    if (!input.hasJsonKeys({"traceEvents"}) && !input.hasJsonKeys({"schemaVersion", "deviceProperties"}) &&
        !input.hasJsonKeys({"ph", "ts", "pid", "tid"})) {
        return std::nullopt;
    }
    Dataset log{.kind = Kind::CommLog, .format = "PyTorch profiler trace"};
    trace::Events events;
    const Json about = forEachJsonElement(input, "traceEvents", log.problems,
                                          [&events](std::string_view text, std::size_t /*line*/) { events.add(text); });
    for (std::vector<Event>* list : {&events.kernels, &events.annotations, &events.cpuCalls, &events.steps}) {
        std::ranges::stable_sort(*list, {}, &Event::startUs);
    }

    const std::string others =
        fmt::format("{} outside NCCL, taking {} in all", countOf(events.otherKernels, "all-reduce kernel"),
                    formatDuration(events.otherKernelsUs));
    // Beside NCCL, Gloo only carries a job's bookkeeping.
    const std::vector<Event>& calls =
        events.kernels.empty() && events.annotations.empty() ? events.cpuCalls : events.kernels;
    if (calls.empty() && !input.named && !about.has("distributedInfo")) {
        return std::nullopt;
    }
    if (calls.empty()) {
        throw Error("the trace has no NCCL kernel{}", events.otherKernels > 0
                                                          ? ", only " + others
                                                          : "; profile a job of several ranks, with CUDA activity on");
    }
    // Where a job has only one group, every call spans it.
    const Json& job = about["distributedInfo"];
    const double groupSize =
        knownOr(input.setting("ranks").number(), job["pg_count"].number() == 1 ? job["world_size"].number() : unknown);
    log.table = callsOf(calls, events, groupSize, log.problems);
    log.table.fill("count", 1);
    addSteps(log, events.steps);
    addFacts(log, about);
    markAsOneRank(log, input);
    if (events.otherKernels > 0) {
        const std::string warning = fmt::format("the trace also has {}, and those are not shown", others);
        log.problems.warn(warning);
        log.table.fill("warning", warning);
    }
    if (&calls == &events.kernels && !events.cpuCalls.empty()) {
        log.problems.note(countOf(events.cpuCalls.size(), "Gloo call") + " on the CPU left out");
    }
    return log;
}

} // namespace ringside
