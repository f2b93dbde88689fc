// A job log with the verbose lines of DeepSpeed's comms logger.

#include "core/data/error.h"
#include "core/data/groups.h"
#include "core/read/commlog/deepspeed_lines.h"
#include "core/read/commlog/segments.h"
#include "core/read/formats.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

std::vector<IterationEnd> endsMeaning(const std::vector<Marker>& markers, deepspeed::Meaning meaning) {
    std::vector<IterationEnd> ends;
    for (const Marker& marker : markers) {
        if (marker.meaning == meaning) {
            ends.push_back({marker.rowsBefore, marker.value});
        }
    }
    return ends;
}

void findSegments(Dataset& log, const std::vector<Marker>& markers) {
    std::optional<std::size_t> setUpRows;
    for (const Marker& marker : markers) {
        if (marker.meaning == deepspeed::SetUpEnd) {
            setUpRows = marker.rowsBefore;
        } else if (marker.meaning != deepspeed::WorldSize) {
            break;
        }
    }
    std::vector<IterationEnd> ends = endsMeaning(markers, deepspeed::StepEnd);
    if (ends.empty()) {
        ends = endsMeaning(markers, deepspeed::MicroStepEnd);
        if (!ends.empty()) {
            log.problems.note("the log times only micro-batches, so each of those counts as an iteration");
        }
    }
    if (!setUpRows && !ends.empty()) {
        setUpRows = ends.front().rowsBefore;
        log.problems.note("the log does not mark the end of set-up, so the first iteration's calls count as init");
    }
    assignSegments(log, setUpRows, ends);
}

/// DeepSpeed logs an all-gather's input, which is one rank's shard.
void widenShards(Dataset& log, double ranks) {
    const Column op = log.table["op"];
    const Column logged = log.table["bytes"];
    const std::vector<Value> ops = op.distinct(log.table.allRows());
    if (std::ranges::find(ops, Value("all_gather")) == ops.end()) {
        return;
    }
    if (!isKnown(ranks)) {
        const std::string warning =
            "all_gather sizes are one rank's shard, because the log does not give the rank count; supply "
            "it with --set ranks=N";
        log.problems.warn(warning);
        log.table.set("warning", computeColumn(op.size(), [&](Row row) {
                          return op.text(row) == "all_gather" ? warning.c_str() : "";
                      }));
        return;
    }
    log.table.set("bytes", computeColumn(logged.size(), [&](Row row) {
                      return logged.number(row) * (op.text(row) == "all_gather" ? ranks : 1);
                  }));
}

/// From 0.18.3 on, the logger never resets its timers. There is one for each call name and caller.
bool looksLikeRunningTotals(const Table& calls) {
    constexpr std::size_t fewestToJudge = 10;
    const Column& time = calls["time_us"];
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (const RowSpan timer : Groups(calls, {"rank", "call", "caller"})) {
        for (std::size_t at = 1; at < timer.size(); ++at) {
            const double change = time.number(timer[at]) - time.number(timer[at - 1]);
            rises += change > 0 ? 1 : 0;
            falls += change < 0 ? 1 : 0;
        }
    }
    // A job that restarts within one log lets each timer fall once.
    return rises >= fewestToJudge * (1 + 2 * falls);
}

} // namespace

Dataset readDeepSpeedLog(const Input& input) {
    if (contains(input.head, "comm group:")) {
        throw Error("this is AICB's console log, which cannot be opened; open the CSV that AICB writes");
    }
    const Parsed parsed = parseInBlocks(input, wholeLinesLength, deepspeed::parseLines);
    Dataset log{
        .kind = Kind::CommLog, .format = "DeepSpeed verbose log", .table = parsed.table, .problems = parsed.problems};
    findSegments(log, parsed.markers);

    double ranks = input.setting("ranks").number();
    const auto world = std::ranges::find(parsed.markers, deepspeed::WorldSize, &Marker::meaning);
    if (!isKnown(ranks) && world != parsed.markers.end() && world->value >= 1) {
        ranks = world->value;
        log.problems.note(
            fmt::format("the log names no groups, so every call is taken to span its world_size of {}", ranks));
    }
    log.table.fill("ranks", ranks);
    log.table.fill("count", 1);
    widenShards(log, ranks);

    if (looksLikeRunningTotals(log.table)) {
        const std::string warning = "the times keep rising, so they look like the running totals that DeepSpeed 0.18.3 "
                                    "and later print, not the time of each call";
        log.problems.warn(warning);
        log.table.fill("warning", warning);
    }
    return log;
}

} // namespace ringside
