#pragma once

#include "core/formats/comm/deepspeed_lines.h"

// What a DeepSpeed job's verbose lines and its summaries share.
namespace ringside::deepspeed {

/// Sets the stages and iterations of a log's calls.
void findSegments(Dataset& log, const std::vector<Marker>& markers);

/// Sets `ranks` to the user's count or else the job's, and makes all-gather's sizes those of the whole buffer.
void assignRanks(Dataset& log, const Input& input, double worldSize);

/// From 0.18.3 to 0.19.8, the logger never resets its timers, so each time includes all earlier ones of its timer.
bool looksLikeRunningTotals(const Table& calls);
/// The time of each call, from such totals.
Column differencesOfTotals(const Table& calls);

/// A row of a summary: the calls of one size.
struct SummaryLine {
    /// Such as "all_reduce" or "broadcast | [Caller Func: load]".
    std::string label;
    double bytes = unknown;
    double count = unknown;
    double totalMs = unknown;
    double meanMs = unknown;
    /// Of the straggler table: the least time over the ranks, and rank 0's excess over that.
    double meanTransferMs = unknown;
    double meanWaitMs = unknown;
    double totalWaitMs = unknown;
};

Dataset summaryOf(const std::vector<SummaryLine>& lines, Problems problems);
/// Repeats it on every figure of the log.
void warnOnFigures(Dataset& log, const Message& warning);

inline constexpr const char* summaryOfUnknownVersion =
    "DeepSpeed 0.18.3 to 0.19.8 add each call's time to all earlier ones, which makes a summary far too slow; this one "
    "does not show its version";

} // namespace ringside::deepspeed
