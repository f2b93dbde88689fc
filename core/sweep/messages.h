#pragma once

#include "core/sweep/plan.h"

#include <optional>
#include <variant>

// The JSON that the launcher and the workers exchange, and that a run folder keeps. Each message is one line.
namespace ringside {

/// One launch of the worker: the plan's shapes from `firstShape` on.
struct Job {
    Plan plan;
    std::size_t firstShape = 0;
};

/// All ranks have started.
struct Ready {};

/// A rank cannot go on.
struct Failure {
    std::string cause;
};

using Event = std::variant<Machine, Ready, Point, Failure>;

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
std::string encodePoint(const Point& point, const Machine& machine);

} // namespace ringside
