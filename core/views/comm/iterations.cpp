
#include "core/views/charts/iterations.h"

#include "core/base/units.h"
#include "core/table/partition.h"
#include "core/views/comm/comm_logs.h"
#include "core/views/table_memo.h"
#include "core/views/views.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

Names iterationsSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"source"};
}

struct TimeInCalls {
    std::size_t calls = 0;
    double totalUs = 0;

    void operator+=(const TimeInCalls& more) {
        calls += more.calls;
        totalUs += more.totalUs;
    }
};

/// Iterations in order, each with a time.
using TimesByIteration = std::vector<std::pair<double, double>>;

void addTo(TimesByIteration& times, double iteration, double timeUs) {
    if (times.empty() || times.back().first != iteration) {
        times.emplace_back(iteration, 0);
    }
    times.back().second += timeUs;
}

struct Communication {
    std::map<std::string_view, TimesByIteration> usByFile;
    TimeInCalls inIterations;
    /// Set-up is not among these, since nobody expects it in an iteration.
    TimeInCalls outsideIterations;
};

/// The first of the groups from `first` to below `end` that differs in the column, by which they are sorted.
std::size_t endOfSame(const Column& column, const Partition& groups, std::size_t first, std::size_t end) {
    const auto valueOf = [&](std::size_t group) { return column.at(groups.firstRow(group)); };
    const Value value = valueOf(first);
    const auto places = std::views::iota(first, end);
    const auto other = std::ranges::partition_point(places, [&](std::size_t group) { return valueOf(group) == value; });
    return first + static_cast<std::size_t>(other - places.begin());
}

/// For each file with selected calls, the time in those of its lowest rank. Adding up several ranks would count each
/// collective several times.
Communication communicationOf(const Subject& subject) {
    const Table& table = subject.table;
    const Names columns{"source", "rank", "iteration", "stage"};
    const auto groups = subject.memo->of<Partition>(columns, table, columns);
    const auto add = [](TimeInCalls& time, Row /*call*/, double timeUs) { time += {1, timeUs}; };
    const std::vector<TimeInCalls> times = groups->tally<TimeInCalls>(subject.rows, add, table["time_us"]);

    const Column& sources = table["source"];
    const Column& iterations = table["iteration"];
    const Column& stages = table["stage"];
    Communication found;
    for (std::size_t group = 0; group < times.size();) {
        if (times[group].calls == 0) {
            ++group;
            continue;
        }
        // The groups of a file lie together, and within those the groups of a rank.
        const std::size_t endOfFile = endOfSame(sources, *groups, group, times.size());
        const std::size_t endOfRank = endOfSame(table["rank"], *groups, group, endOfFile);
        TimesByIteration& ofFile = found.usByFile[sources.text(groups->firstRow(group))];
        for (; group < endOfRank; ++group) {
            const Row call = groups->firstRow(group);
            if (times[group].calls > 0 && isKnown(iterations.number(call))) {
                addTo(ofFile, iterations.number(call), times[group].totalUs);
                found.inIterations += times[group];
            } else if (stages.text(call) != "init") {
                found.outsideIterations += times[group];
            }
        }
        group = endOfFile;
    }
    return found;
}

std::vector<Filter> filtersOf(const Subject& subject, const ViewSpec& spec) {
    std::vector<Filter> filters = spec.where;
    std::ranges::copy_if(spec.shared, std::back_inserter(filters),
                         [&subject](const Filter& filter) { return subject.table.has(filter.column); });
    return filters;
}

Table iterationsOf(const Dataset& log, const TimesByIteration* commUs, const Subject& subject, const ViewSpec& spec) {
    const std::size_t warmUp = warmUpIterations(log);
    TableBuilder builder({"source", "iteration", "time_us", "comm_us", "warmup"});
    for (Row row = 0; commUs != nullptr && row < log.tableNamed(tables::steps).rowCount(); ++row) {
        const double iteration = log.tableNamed(tables::steps)["iteration"].number(row);
        const auto comm = std::ranges::lower_bound(*commUs, iteration, {}, &TimesByIteration::value_type::first);
        builder.addRow(log.path, iteration, log.tableNamed(tables::steps)["time_us"].number(row),
                       comm != commUs->end() && comm->first == iteration ? comm->second : unknown, row < warmUp);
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

ViewResult analyseIterations(const Subject& subject, const ViewSpec& spec) {
    std::vector<Table> tables;
    const auto [commUs, inside, outside] = communicationOf(subject);
    for (const auto& log : subject.datasets) {
        const auto own = commUs.find(log->path);
        tables.push_back(iterationsOf(*log, own == commUs.end() ? nullptr : &own->second, subject, spec));
    }
    ViewResult result = summariseIterations(Table::concat(tables));
    const Table& table = result.table;
    const Rows steady = Filter::equal("warmup", false).apply(table, table.allRows());
    if (table.rowCount() == 0) {
        result.notes.emplace_back("The log marks no iterations; DeepSpeed does so with \"wall_clock_breakdown\": true, "
                                  "and PyTorch's profiler with a schedule.");
    }
    if (const double percent = 100 * outside.totalUs / (inside.totalUs + outside.totalUs);
        table.rowCount() > 0 && percent >= 1) {
        result.notes.emplace_back(fmt::format("{} of the time in calls is left out: {} outside every iteration.",
                                              formatPercent(percent), countOf(outside.calls, "call")));
    }
    if (std::ranges::any_of(filtersOf(subject, spec), [](const Filter& filter) {
            return filter.column != "iteration" && filter.column != "source";
        })) {
        result.notes.emplace_back("The filters choose which calls are counted, not which iterations.");
    }
    if (steady.size() < table.rowCount()) {
        result.notes.emplace_back(fmt::format("The statistics leave out warm-up: {} that took over twice the median.",
                                              countOf(table.rowCount() - steady.size(), "leading iteration")));
    }
    return result;
}

} // namespace

View iterationsView() {
    return {.name = "iterations",
            .shortTitle = "Iterations",
            .kind = Kind::CommLog,
            .options = {scaleOption("Axis", false)},
            .sliceColumns = iterationsSliceColumns,
            .analyse = analyseIterations,
            .draw = drawIterations};
}

} // namespace ringside
