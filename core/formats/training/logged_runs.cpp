#include "core/formats/training/logged_runs.h"

#include "core/base/numbers.h"
#include "core/catalog/statuses.h"
#include "core/table/statistics/distribution.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

/// The first line of a job that starts from nothing holds compilation and other warm-up.
bool startsWithWarmUp(const LoggedRun& run) {
    const auto first = run.steps.begin();
    return run.steps.size() > 1 && 2 * first->first <= std::next(first)->first;
}

double steadyMedian(const LoggedRun& run, double LoggedStep::* measure) {
    std::vector<double> values;
    for (const LoggedStep& step : run.steps | std::views::values | std::views::drop(startsWithWarmUp(run) ? 1 : 0)) {
        if (isKnown(step.*measure)) {
            values.push_back(step.*measure);
        }
    }
    return Distribution(std::move(values)).median();
}

/// Each rank may write the run to a file of its own. Empty where a second run could not be told from this one.
std::string keyOfRun(const LoggedRun& run, std::size_t number) {
    constexpr std::size_t stampToMinute = 16;
    if (run.steps.empty() || run.steps.rbegin()->second.stamp.empty()) {
        return {};
    }
    const LoggedStep& last = run.steps.rbegin()->second;
    return fmt::format("{} {} {} {} {} {} {} {}", number, run.gpus, run.dp, run.tp, run.pp, last.number, last.loss,
                       last.stamp.substr(0, stampToMinute));
}

void addRunRow(const LoggedRun& run, std::size_t number, TableBuilder& rows) {
    const double samples = steadyMedian(run, &LoggedStep::samples);
    const double seqLen = knownOr(steadyMedian(run, &LoggedStep::seqLen), run.seqLen);
    const double batch = knownOr(samples, run.samples);
    const std::string_view cause = run.ranOutOfMemory ? "out of memory" : "the job started, and logged no step";
    const bool failed = run.steps.empty() || run.ranOutOfMemory;
    const auto result = [&](double LoggedStep::* measure) { return failed ? unknown : steadyMedian(run, measure); };
    rows.addRow(run.model, run.gpus, run.dp, run.tp, run.pp, run.mbs, knownOr(run.gradacc, batch / (run.dp * run.mbs)),
                seqLen, batch * seqLen, result(&LoggedStep::tokensPerGpuSecond), result(&LoggedStep::timeMs),
                result(&LoggedStep::mfu), run.memoryGib, failed ? status::failed : status::ok, failed ? cause : "",
                run.cp, batch, result(&LoggedStep::tflopsPerGpu), number);
}

} // namespace

void LoggedRuns::read(const std::function<void(const LogLine&)>& visit) {
    forEachLogLine(m_input, {}, [&](const LogLine& line) {
        current().ranOutOfMemory = current().ranOutOfMemory || contains(line.text, "OutOfMemoryError: ");
        visit(line);
    });
}

LoggedRun& LoggedRuns::starting() {
    return current().steps.empty() && !current().ranOutOfMemory ? current() : m_runs.emplace_back();
}

void LoggedRuns::add(LoggedStep step, const LogLine& line) {
    step.timeMs = positiveOrUnknown(step.timeMs);
    step.tokensPerGpuSecond = positiveOrUnknown(step.tokensPerGpuSecond);
    if (!isKnown(step.number) || !isKnown(knownOr(step.timeMs, step.tokensPerGpuSecond))) {
        m_problems.dropLine(line.number, "the line has no whole step number and speed");
        return;
    }
    const auto& steps = current().steps;
    const auto same = steps.find(step.number);
    if (same != steps.end() && (same->second.loss == step.loss || same->second.loss.empty() || step.loss.empty())) {
        return;
    }
    if (!steps.empty() && step.number <= steps.rbegin()->first) {
        m_runs.emplace_back();
    }
    current().steps.emplace(step.number, std::move(step));
}

void LoggedRuns::complete(LoggedRun& run) const {
    for (const auto& [name, fact] :
         {std::pair{"gpus", &run.gpus}, {"dp", &run.dp}, {"tp", &run.tp}, {"pp", &run.pp}, {"seq_len", &run.seqLen}}) {
        *fact = knownOr(m_input.setting(name).number(), positiveOrUnknown(*fact));
    }
    run.gpus = knownOr(run.gpus, run.dp * run.tp * run.pp * knownOr(run.cp, 1));
    for (LoggedStep& step : run.steps | std::views::values) {
        const double tokensPerGpu = knownOr(step.samples, run.samples) * knownOr(step.seqLen, run.seqLen) / run.gpus;
        step.tokensPerGpuSecond =
            knownOr(step.tokensPerGpuSecond, positiveOrUnknown(1000 * tokensPerGpu / step.timeMs));
        step.timeMs = knownOr(step.timeMs, positiveOrUnknown(1000 * tokensPerGpu / step.tokensPerGpuSecond));
    }
}

Dataset LoggedRuns::finish(std::string format) {
    TableBuilder rows(split("model gpus dp tp pp mbs gradacc seq_len global_batch_tokens tok_s_gpu step_ms mfu "
                            "memory_gib status reason cp global_batch tflops_gpu run",
                            ' '));
    TableBuilder steps({parentRowColumn, "iteration", "time_us", "tok_s_gpu", "tflops_gpu", "mfu", "warmup"});
    Dataset log{.kind = Kind::Training, .format = std::move(format)};
    const bool hasSteps = std::ranges::any_of(m_runs, [](const LoggedRun& run) { return !run.steps.empty(); });
    for (LoggedRun& run : hasSteps ? std::span(m_runs) : std::span<LoggedRun>()) {
        complete(run);
        bool isWarmUp = startsWithWarmUp(run);
        for (const LoggedStep& step : run.steps | std::views::values) {
            steps.addRow(rows.rowCount(), step.number, convertUnit(step.timeMs, 1000), step.tokensPerGpuSecond,
                         step.tflopsPerGpu, step.mfu, std::exchange(isWarmUp, false));
        }
        addRunRow(run, rows.rowCount() + 1, rows);
        log.repeats.rowKeys.push_back(keyOfRun(run, rows.rowCount()));
        if (!isKnown(run.gpus + run.tp)) {
            m_problems.note({"the log does not give the GPU count and the degrees",
                             {Remedy::openFact("supply each of gpus, dp, tp, pp and seq_len", "gpus", "N")}});
        }
    }
    if (rows.rowCount() > 1) {
        m_problems.note(fmt::format("the job starts {} times in this log, and each start is a run", rows.rowCount()));
    }
    log.repeats.rank = 1;
    log.table = rows.finish();
    log.setTable(tables::steps, steps.finish());
    log.problems = m_problems;
    return log;
}

} // namespace ringside
