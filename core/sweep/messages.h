#pragma once

#include "core/sweep/plan.h"

#include <optional>
#include <variant>

// The JSON that the launcher and the workers exchange. Each message is one line.
namespace ringside {

/// A short timeout for points must not cut off the start of MPI, the driver and NCCL.
inline constexpr double shortestStartSeconds = 60;

/// One launch of the worker.
struct Job {
    Plan plan;
    std::uint64_t ranks = 0;
    Names strategies;
    /// For each of the plan's shapes from `firstShape` on, a bit for each strategy that is to be measured there.
    std::size_t firstShape = 0;
    std::vector<std::uint32_t> wanted;
    /// Time nothing, and report only the points at which the library would run something else than the strategy.
    bool survey = false;
    Variables variables;
    std::size_t hosts = 1;
    /// Ranks may be on other machines than the launcher.
    bool remote = false;
    /// Now and then, between shapes, report `Resting` and wait for a byte on standard input.
    bool rests = false;

    Names strategiesAt(std::size_t shape) const;
};

/// What the ranks are about to run. The strategy is empty while they set a shape up.
struct Working {
    std::size_t shape = 0;
    std::string strategy;
};

/// The job is done, and the ranks are about to end.
struct Finished {};

/// A rank cannot go on.
struct Failure {
    std::string cause;
};

/// The ranks measure nothing until they are told to go on, so drawing disturbs nothing.
struct Resting {};

/// What a worker found, and where it stands among the hosts.
struct Probed {
    Machine machine;
    std::size_t rank = 0;
};

using Event = std::variant<Probed, Working, Point, Resting, Finished, Failure>;

std::string encodeJob(const Job& job);
/// Throws an Error if the text is no job.
Job decodeJob(std::string_view text);

std::string encodeEvent(const Event& event);
/// Nothing for any other line, since libraries write to the same output.
std::optional<Event> decodeEvent(std::string_view line);

} // namespace ringside
