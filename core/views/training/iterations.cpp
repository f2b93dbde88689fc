#include "core/views/charts/iterations.h"

#include "core/base/units.h"
#include "core/table/statistics/distribution.h"
#include "core/views/views.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

/// A log may have a line only for every tenth iteration.
constexpr std::string_view loggedStep = "logged step";

Names loggedRunColumns(const Subject& subject, const ViewSpec& /*spec*/) {
    const bool hasRestarts = subject.table.has("run") && !subject.passing({Filter::parse("run>1")}).empty();
    return hasRestarts ? Names{"source", "run"} : Names{"source"};
}

/// A table of runs may be open beside the logs, and has no steps to show.
std::vector<RowSet> runsWithSteps(const Subject& subject) {
    Rows logged;
    std::ranges::copy_if(subject.rows, std::back_inserter(logged),
                         [&subject](Row run) { return subject.datasetOf(run).hasTable(tables::steps); });
    return {logged.empty() ? subject.rows : RowSet(logged)};
}

void showRatesForTimes(ViewResult& result) {
    const Table& table = result.table;
    const Distribution rates(
        table["tok_s_gpu"].knownNumbers(Filter::equal("warmup", false).apply(table, table.allRows())));
    result.y = "tok_s_gpu";
    result.title = "Throughput of each iteration";
    result.finding = fmt::format("The median is {} tokens/s/GPU, over {}.", formatRounded(rates.median()),
                                 countOf(rates.count(), loggedStep));
    result.notes.emplace_back("The log gives rates, and lacks the lines at its start with the batch and the GPUs, "
                              "from which times follow.");
}

ViewResult analyseLoggedSteps(const Subject& subject, const ViewSpec& /*spec*/) {
    TableBuilder rows({"source", "iteration", "time_us", "comm_us", "warmup", "run", "tok_s_gpu", "tflops_gpu", "mfu"});
    for (const Row run : subject.rows) {
        const Dataset& log = subject.datasetOf(run);
        const Table& steps = log.tableNamed(tables::steps);
        const Row firstOfLog = *std::prev(std::ranges::upper_bound(subject.starts, run));
        for (const Row step : detailsOf(steps, run - firstOfLog)) {
            rows.addRow(log.path, steps["iteration"].number(step), steps["time_us"].number(step), unknown,
                        steps["warmup"].text(step), subject.table["run"].at(run), steps["tok_s_gpu"].number(step),
                        steps["tflops_gpu"].number(step), steps["mfu"].number(step));
        }
    }
    ViewResult result = summariseIterations(rows.finish(), loggedStep);
    result.identity.clear();
    const Table& table = result.table;
    if (table.rowCount() == 0) {
        result.notes.emplace_back("Only the logs of Megatron-LM, torchtitan and NeMo have steps.");
        return result;
    }
    if (!table["time_us"].hasNumber(table.everyRow())) {
        showRatesForTimes(result);
    }
    if (table["warmup"].text(0) == "true") {
        result.notes.emplace_back("The statistics leave out the first line of the log, which holds warm-up.");
    }
    return result;
}

} // namespace

View trainingIterationsView() {
    return {.name = "iterations",
            .shortTitle = "Steps",
            .kind = Kind::Training,
            .options = {scaleOption("Axis", false)},
            .sliceColumns = loggedRunColumns,
            .sliceApart = runsWithSteps,
            .analyse = analyseLoggedSteps,
            .draw = drawIterations,
            .needs = {tables::steps}};
}

} // namespace ringside
