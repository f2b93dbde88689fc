// A job log with the verbose lines of DeepSpeed's comms logger.

#include "core/formats/comm/deepspeed_job.h"
#include "core/formats/formats.h"

namespace ringside {
namespace {

void handleRunningTotals(Dataset& log, const Input& input) {
    const Value choice = input.setting("running_totals");
    const bool rising = choice.text() != "keep" && deepspeed::looksLikeRunningTotals(log.table);
    if (choice.text() == "subtract" && rising) {
        log.table.set("time_us", deepspeed::differencesOfTotals(log.table));
        log.problems.note("each time is the rise of its running total; the first of each call is as logged, which is "
                          "right only if the log starts with the job");
    } else if (choice.text() == "subtract") {
        log.problems.note("the times do not keep rising, so they are no running totals and nothing is subtracted");
    } else if (rising) {
        deepspeed::warnOnFigures(log, {"the times keep rising, so they look like the running totals that DeepSpeed "
                                       "0.18.3 to 0.19.8 print, not the time of each call",
                                       {Remedy::fact("take their differences", "running_totals", "subtract")}});
    }
}

} // namespace

Dataset readDeepSpeedLog(const Input& input) {
    const Parsed parsed = parseInBlocks(input, wholeLinesLength, deepspeed::parseLines);
    Dataset log{
        .kind = Kind::CommLog, .format = "DeepSpeed verbose log", .table = parsed.table, .problems = parsed.problems};
    if (log.table.rowCount() == 0) {
        return log;
    }
    deepspeed::findSegments(log, parsed.markers);
    log.table.fill("count", 1);
    deepspeed::assignRanks(log, input, deepspeed::valueMeaning(parsed.markers, deepspeed::WorldSize));
    handleRunningTotals(log, input);
    return log;
}

} // namespace ringside
