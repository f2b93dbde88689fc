#pragma once

#include "core/base/value.h"
#include "core/table/table.h"

#include <unordered_map>

// The few events of a PyTorch profiler trace that tell of communication.
namespace ringside::trace {

/// What an event's arguments say of a collective.
struct Collective {
    std::string op;
    std::string group;
    std::string communicator;
    double ranks = unknown;
    double bytes = unknown;
    double sequence = unknown;
    /// `bytes` is only this rank's input.
    bool isShard = false;
};

struct Event {
    double startUs = 0;
    double durationUs = 0;
    double thread = unknown;
    /// Ties a kernel to its launch.
    double correlation = unknown;
    Collective collective;

    bool holds(double timeUs) const { return timeUs >= startUs && timeUs <= startUs + durationUs; }
};

struct Launch {
    double timeUs = 0;
    double thread = unknown;
};

struct Events {
    /// NCCL's, on the GPU.
    std::vector<Event> kernels;
    /// The `nccl:*` spans on the CPU, within which kernels are launched.
    std::vector<Event> annotations;
    /// Gloo's collectives, which run on the CPU.
    std::vector<Event> cpuCalls;
    std::vector<Event> steps;
    std::unordered_map<double, Launch> launches;
    /// Kernels that reduce across GPUs without NCCL.
    std::size_t otherKernels = 0;
    double otherKernelsUs = 0;

    /// Takes any event's JSON, and parses only those that may matter. Throws an Error if such a one is damaged.
    void add(std::string_view text);
};

} // namespace ringside::trace
