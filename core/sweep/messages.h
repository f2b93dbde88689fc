#pragma once

#include "core/sweep/plan.h"

#include <optional>
#include <variant>

// The JSON that the launcher and the workers exchange, and that a run folder keeps. Each message is one line.
namespace ringside {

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

using Event = std::variant<Machine, Working, Point, Finished, Failure>;

std::string encodeJob(const Job& job);
/// Throws an Error if the text is no job.
Job decodeJob(std::string_view text);

std::string encodeEvent(const Event& event);
/// Nothing for any other line, since libraries write to the same output.
std::optional<Event> decodeEvent(std::string_view line);

/// The content of run.json.
std::string encodeManifest(const Plan& plan, const Machine& machine, const Names& csvFiles,
                           std::string_view startedUtc);
/// A line of points.jsonl.
std::string encodePoint(const Point& point, const Machine& machine, const std::string& variant);

} // namespace ringside
