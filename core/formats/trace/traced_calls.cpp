#include "core/formats/trace/traced_calls.h"

#include <fmt/format.h>

namespace ringside::trace {

namespace {

double iterationAt(const Recording& recording, Nanoseconds time) {
    const CpuSpan* step = spanAround(recording.steps, time);
    return step ? static_cast<double>(step - recording.steps.data() + 1) : unknown;
}

/// A kernel belongs to the step that launched it, however late it ran.
double iterationOf(const GpuEvent& kernel, const Recording& recording) {
    if (const Launch* launch = recording.launchOf(kernel)) {
        return iterationAt(recording, launch->time);
    }
    // Launches are numbered in turn, so a lower number than any recorded is of a step before the trace.
    const bool isLeftOver = !recording.launches.empty() && kernel.correlation < recording.launches.front().correlation;
    return isLeftOver ? unknown : iterationAt(recording, kernel.begin);
}

/// Older traces say nothing on the kernel, and nor does any on a custom one, so the span around its launch is asked.
Collective describe(const GpuEvent& event, const Recording& recording) {
    const Recording::Name& name = recording.names()[event.name];
    Collective own =
        event.collective == GpuEvent::none ? Collective{.op = name.op} : recording.collectives[event.collective];
    const Launch* launch = recording.launchOf(event);
    if (isKnown(own.ranks) || launch == nullptr || !isKnown(launch->thread)) {
        return own;
    }
    const CpuSpan* annotation = spanAround(recording.annotations, launch->time, launch->thread);
    if (annotation && annotation->collective.op != "coalesced") {
        return annotation->collective;
    }
    const CpuSpan* custom =
        isLibraryKernel(name.text) ? nullptr : spanAround(recording.customOperators, launch->time, launch->thread);
    return custom && custom->collective.op == own.op ? custom->collective : own;
}

/// A call through a copy engine is several kernels, which share its number or else its annotation. Empty for a kernel
/// that is a call by itself.
std::string sharedKeyOf(const GpuEvent& event, const Collective& collective, const Recording& recording) {
    if (event.collective == GpuEvent::none || isLibraryKernel(recording.names()[event.name].text)) {
        return {};
    }
    if (isKnown(collective.sequence)) {
        return fmt::format("{} {} {}", collective.communicator, collective.op, collective.sequence);
    }
    const Launch* launch = recording.launchOf(event);
    const CpuSpan* annotation = launch ? spanAround(recording.annotations, launch->time, launch->thread) : nullptr;
    return annotation ? std::to_string(annotation - recording.annotations.data()) : "";
}

} // namespace

Calls callsIn(const Recording& recording) {
    Calls calls{.ofEvent = std::vector(recording.events.size(), GpuEvent::none)};
    std::unordered_map<std::string, std::int32_t> shared;
    for (std::size_t at = 0; at < recording.events.size(); ++at) {
        const GpuEvent& event = recording.events[at];
        if (event.collective == GpuEvent::none && (event.isCopy || recording.names()[event.name].op.empty())) {
            continue;
        }
        Collective collective = describe(event, recording);
        const auto next = static_cast<std::int32_t>(calls.list.size());
        const std::string key = sharedKeyOf(event, collective, recording);
        calls.ofEvent[at] = key.empty() ? next : shared.try_emplace(key, next).first->second;
        if (calls.ofEvent[at] == next) {
            calls.list.push_back({event.begin, event.begin, std::move(collective), iterationOf(event, recording)});
        }
        Nanoseconds& end = calls.list[calls.ofEvent[at]].end;
        end = std::max(end, event.begin + event.duration);
    }
    // Beside NCCL, Gloo only carries a job's bookkeeping.
    calls.areOnCpu = calls.list.empty() && recording.annotations.empty();
    for (const CpuSpan& call : calls.areOnCpu ? std::span(recording.cpuCalls) : std::span<const CpuSpan>()) {
        calls.list.push_back(
            {call.begin, call.begin + call.duration, call.collective, iterationAt(recording, call.begin)});
    }
    return calls;
}

} // namespace ringside::trace
