#include "core/analysis/comm_logs.h"
#include "core/analysis/views.h"
#include "core/data/groups.h"
#include "core/data/statistics.h"
#include "core/data/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names sliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"source"};
}

/// By iteration, the time in one rank's calls. Adding up several ranks would count each collective several times.
std::map<double, double> communicationUs(const Table& table, RowSpan calls) {
    std::map<double, double> totals;
    if (calls.empty()) {
        return totals;
    }
    const Groups byRank(table, calls, {"rank"});
    for (const RowSpan inOne : Groups(table, byRank[0], {"iteration"})) {
        if (const double iteration = table["iteration"].number(inOne.front()); isKnown(iteration)) {
            totals[iteration] = Distribution(table["time_us"].knownNumbers(inOne)).sum();
        }
    }
    return totals;
}

std::vector<Filter> filtersOf(const Subject& subject, const ViewSpec& spec) {
    std::vector<Filter> filters = spec.where;
    std::ranges::copy_if(spec.shared, std::back_inserter(filters),
                         [&subject](const Filter& filter) { return subject.table.has(filter.column); });
    return filters;
}

Table iterationsOf(const Dataset& log, const Subject& subject, const ViewSpec& spec) {
    const Rows calls = Filter::equal("source", log.path).apply(subject.table, subject.rows);
    const std::map<double, double> commUs = communicationUs(subject.table, calls);
    const Column times = log.iterations.has("time_us") ? log.iterations["time_us"] : Column();
    const std::size_t warmUp = warmUpIterations(log);

    TableBuilder builder({"source", "iteration", "time_us", "comm_us", "warmup"});

    for (Row row = 0; row < times.size() && !calls.empty(); ++row) {
        const double iteration = log.iterations["iteration"].number(row);
        const auto comm = commUs.find(iteration);

        builder.addRow(log.path, iteration, times.number(row), comm == commUs.end() ? unknown : comm->second,
                       row < warmUp);
    }
    const Table table = builder.finish();
    Rows kept = table.allRows();
    for (const Filter& filter : filtersOf(subject, spec)) {
        if (filter.column == "iteration") {
            kept = filter.apply(table, kept);
        }
    }
    return table.take(kept);
}

std::string findingOf(const Table& table, RowSpan steady) {
    const Distribution times(table["time_us"].knownNumbers(steady));
    if (times.count() == 0) {
        return "No iteration is timed.";
    }
    const Rows withBoth = Filter::parse("time_us>0").apply(table, Filter::parse("comm_us>=0").apply(table, steady));
    const double share = Distribution(table["comm_us"].knownNumbers(withBoth)).sum() /
                         Distribution(table["time_us"].knownNumbers(withBoth)).sum();
    const std::string time =
        times.count() == 1
            ? "The one iteration takes " + formatDuration(times.mean())
            : fmt::format("An iteration takes {} on average (p90 {}, over {})", formatDuration(times.mean()),
                          formatDuration(times.quantile(0.9)), countOf(times.count(), "iteration"));
    return isKnown(share) ? fmt::format("{}; {} of it is in the logged calls.", time, formatPercent(100 * share))
                          : time + ".";
}

Table statisticsOf(const Table& table, RowSpan steady) {
    TableBuilder statistics({"Time", "Mean", "Median", "p90", "Least", "Most", "Interquartile range"});
    for (const auto& [name, column] : {std::pair{"Whole iteration", "time_us"}, {"In logged calls", "comm_us"}}) {
        if (const Distribution times(table[column].knownNumbers(steady)); times.count() > 1) {
            statistics.addRow(name, formatDuration(times.mean()), formatDuration(times.median()),
                              formatDuration(times.quantile(0.9)), formatDuration(times.min()),
                              formatDuration(times.max()), formatDuration(times.spread()));
        }
    }
    return statistics.finish();
}

ViewResult analyse(const Subject& subject, const ViewSpec& spec) {
    std::vector<Table> tables;
    for (const auto& log : subject.datasets) {
        tables.push_back(iterationsOf(*log, subject, spec));
    }
    ViewResult result{.table = Table::concat(tables), .title = "Iteration time", .x = "iteration", .y = "time_us"};
    const Table& table = result.table;
    const Rows steady = Filter::equal("warmup", false).apply(table, table.allRows());
    result.finding = findingOf(table, steady);
    result.inset = statisticsOf(table, steady);
    result.identity = {"iteration"};
    result.trivial = table.rowCount() == 1;
    result.choices = {scaleChoice("Axis", spec, false)};
    if (table.rowCount() == 0) {
        result.notes.emplace_back("The log marks no iterations; DeepSpeed does so with \"wall_clock_breakdown\": true, "
                                  "and PyTorch's profiler with a schedule.");
    }
    if (std::ranges::any_of(filtersOf(subject, spec), [](const Filter& filter) {
            return filter.column != "iteration" && filter.column != "source";
        })) {
        result.notes.emplace_back("The filters choose which calls are counted, not which iterations.");
    }
    if (steady.size() < table.rowCount()) {
        result.notes.push_back(fmt::format("The statistics leave out warm-up: {} that took over twice the median.",
                                           countOf(table.rowCount() - steady.size(), "leading iteration")));
    }
    return result;
}

} // namespace

View iterationsView() {
    return {.name = "iterations",
            .tabTitle = "Iterations",
            .kind = Kind::CommLog,
            .sliceColumns = sliceColumns,
            .analyse = analyse};
}

} // namespace ringside
