#pragma once

#include "core/sweep/machine.h"

#include <cstdint>

namespace ringside {

using Counts = std::vector<std::uint64_t>;

/// One tensor, at which every strategy is measured.
struct Shape {
    std::string dtype;
    std::uint64_t tokens = 0;
    std::uint64_t hidden = 0;

    std::uint64_t elements() const { return tokens * hidden; }
    std::uint64_t bytes() const;
};

/// What to measure. The defaults are the quick preset.
struct Plan {
    std::string backend = "auto";
    /// Empty for what suits the machine.
    Counts ranks;
    Counts tokens{1, 2, 4, 8, 16, 32, 64, 128, 256};
    Counts hidden{1024, 2048, 4096, 8192};
    Names collectives{"all_reduce"};
    /// Empty for all that the back end has.
    Names strategies;
    Names fusions{"NONE"};
    Names dtypes{"bfloat16"};
    double timeoutSeconds = 120;

    /// In the order in which they are measured.
    std::vector<Shape> shapes() const;
    std::size_t pointCount() const {
        return ranks.size() * dtypes.size() * tokens.size() * hidden.size() * strategies.size();
    }
};

/// From "2,4,8", or "1..16" for doublings, or both. Throws an Error that names `field`.
Counts parseCounts(std::string_view field, std::string_view text);
std::string formatCounts(const Counts& counts);

/// Settles the back end, ranks and strategies. Throws an Error that names the field if the machine cannot run the plan.
Plan resolvePlan(Plan plan, const Machine& machine);

/// "72 points: MPI, RS_AG on 2 ranks, …". The plan must be resolved.
std::string describePlan(const Plan& plan);

/// The outcome of one strategy at one shape.
struct Point {
    std::uint64_t ranks = 0;
    Shape shape;
    std::string strategy;
    std::string status;
    std::string reason;
    /// Each the time of one call on the slowest rank, averaged over `callsPerSample` calls.
    std::vector<double> samplesUs;
    std::uint64_t callsPerSample = 0;
    /// A rank was kept off its core for much of the time.
    bool disturbed = false;
};

/// "2 ranks on CPU, 8 x 4096 bfloat16, MPI: 41.2 µs"
std::string describeOutcome(const Point& point, const Machine& machine);

/// What makes the point's time untrustworthy; empty if nothing does.
std::string warningFor(const Point& point, const Machine& machine);

} // namespace ringside
