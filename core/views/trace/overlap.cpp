// For each rank and step: compute, exposed transfer, exposed waiting, copies and idle time.

#include "core/base/units.h"
#include "core/catalog/event_classes.h"
#include "core/chart/hover_text.h"
#include "core/table/statistics/distribution.h"
#include "core/views/trace/joined_events.h"
#include "core/views/trace/late_ranks.h"
#include "core/views/trace/overlap_table.h"
#include "core/views/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ringside {

namespace {

Names overlapSliceColumns(const Subject& /*subject*/, const ViewSpec& /*spec*/) {
    return {"job_path"};
}

/// Leaving out some kernels would turn their time into idle time.
bool choosesRanksOrTimes(std::string_view column) {
    return isOneOf(column, Spellings{"source", "job_path", "rank", "step", "iteration", "begin_us"});
}

std::string costFinding(const Table& overlap) {
    const Rows all = overlap.allRows();
    const auto meanOf = [&](const char* column) { return Distribution(overlap[column].knownNumbers(all)).mean(); };
    const auto shareOf = [spanUs = meanOf("span_us")](double timeUs) { return formatPercent(100 * timeUs / spanUs); };
    const std::vector<std::pair<TimePart, double>> parts = meanParts(overlap, all);
    const auto& [largest, largestUs] = *std::max_element(
        parts.begin() + 1, parts.end(), [](const auto& one, const auto& other) { return one.second < other.second; });
    const bool hasSteps = overlap["step"].hasNumber(all);
    const std::string cost =
        fmt::format("Of {} of {}, {} is compute{}.", hasSteps ? "a step" : "a span", formatDuration(meanOf("span_us")),
                    shareOf(meanOf("compute_us")),
                    largestUs > 0 ? fmt::format("; the largest cost beside it is {}, with {}",
                                                largest.name == std::string_view("idle") ? "idle time" : largest.name,
                                                shareOf(largestUs))
                                  : "");
    if (meanOf("comm_us") == 0) {
        return cost + " Nothing communicates.";
    }
    const bool isSplit = overlap["exposed_wait_us"].knownNumbers(all).size() == all.size();
    const double gainUs = meanOf(isSplit ? "exposed_transfer_us" : "exposed_comm_us");
    return fmt::format("{} A faster network could gain at most {} ({}){}.", cost, formatDuration(gainUs),
                       shareOf(gainUs),
                       isSplit && meanOf("exposed_wait_us") > 0
                           ? fmt::format(", since {} of the exposed communication is waiting",
                                         formatPercent(100 * meanOf("exposed_wait_us") / meanOf("exposed_comm_us")))
                           : "");
}

ViewResult analyseOverlap(const Subject& subject, const ViewSpec& spec) {
    ViewResult result{.title = "Where the GPUs' time went"};
    const bool perStep = spec.option("per") != "trace";
    const Table& table = result.table = overlapTable(subject, perStep, result.notes);
    if (table.rowCount() == 0) {
        result.finding = "No event ran on a GPU; that takes a trace with CUDA activity.";
        return result;
    }
    result.identity = perStep ? Names{"rank", "step"} : Names{"rank"};
    result.finding = join({costFinding(table), describeLateRank(subject)}, " ");
    result.details.emplace_back(result.finding);
    addAll(result.notes, pairingNotes(subject));
    if (!Filter::equal("exposed_wait_us", {}).narrow(table, table.everyRow()).empty()) {
        result.notes.emplace_back("Waiting is told from transfer only where every call is paired across the ranks.");
    }
    if (!std::ranges::all_of(spec.where, choosesRanksOrTimes, &Filter::column)) {
        result.notes.push_back(Message::warning("the time of events that are filtered out counts as idle."));
    }
    return result;
}

std::string barName(const Table& table, Row row, std::string_view separator) {
    const auto named = [&](const std::string& column) {
        return table[column].at(row).known() ? column + " " + table[column].at(row).toString() : "";
    };
    const std::string name = join({named("step"), named("rank")}, separator);
    return name.empty() ? "the trace" : name;
}

Names describeBar(const Table& table, std::size_t bar) {
    const auto row = static_cast<Row>(bar);
    const double spanUs = table["span_us"].number(row);
    HoverText text(barName(table, row, ", "));
    text.add("span", formatDurationPrecisely(spanUs));
    for (const auto& [part, timeUs] : meanParts(table, {&row, 1})) {
        text.add(part.name,
                 fmt::format("{} ({})", formatDurationPrecisely(timeUs), formatPercent(100 * timeUs / spanUs)));
    }
    return text
        .add("communication that compute hides",
             table["overlap_pct"].at(row).known() ? formatPercent(table["overlap_pct"].number(row)) : "")
        .lines();
}

Chart drawOverlap(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& table = result.table;
    const auto count = static_cast<double>(table.rowCount());
    // A few bars lie one above the other, with room for their shares. Many stand side by side.
    const bool lies = count <= 32;
    Axis bars{"", Axis::Scale::Bands, {-0.5, count - 0.5}, Names(table.rowCount())};
    Axis time = axisAround("Time from the first kernel to the last",
                           {0, Distribution(table["span_us"].knownNumbers(table.allRows())).max() / 1.08}, false);
    time.format = formatDurationPrecisely;
    const auto areaOf = [lies](double place, double half, Range along) {
        return lies ? Area::between({along.low, place - half}, {along.high, place + half})
                    : Area::between({place - half, along.low}, {place + half, along.high});
    };

    Panel panel;
    std::set<std::string_view> shown;
    for (Row row = 0; row < table.rowCount(); ++row) {
        const double place = lies ? count - 1 - row : row;
        bars.cellNames[static_cast<std::size_t>(place)] = printable(barName(table, row, " · "));
        double fromUs = 0;
        for (const auto& [part, timeUs] : meanParts(table, {&row, 1})) {
            if (timeUs == 0) {
                continue;
            }
            Box& box = panel.boxes.emplace_back(
                Box{areaOf(place, count > 200 ? 0.5 : 0.38, {fromUs, fromUs + timeUs}), part.colour});
            if (lies && timeUs > 0.05 * time.range.high) {
                box.labels = {printable(formatPercent(100 * timeUs / table["span_us"].number(row)))};
            }
            fromUs += timeUs;
            shown.insert(part.name);
        }
        panel.boxes.push_back({.area = areaOf(place, 0.5, {0, fromUs}), .id = row});
    }
    std::tie(panel.x, panel.y) = lies ? std::pair(time, bars) : std::pair(bars, time);
    Chart chart{.panels = {panel},
                .panelSize = {820, lies ? 50 + 26 * count : 400},
                .tallestPanel = lies ? 60 + 52 * count : 1e9,
                .describe = [table](std::size_t bar) { return describeBar(table, bar); }};
    for (const TimePart& part : timeParts) {
        if (shown.contains(part.name)) {
            chart.legend.push_back({part.name, part.colour});
        }
    }
    return chart;
}

bool areAllTraces(const Datasets& logs) {
    return std::ranges::all_of(logs, [](const auto& log) { return log->hasTable(tables::events); });
}

} // namespace

View overlapView() {
    return {.name = "overlap",
            .shortTitle = "Overlap",
            .kind = Kind::CommLog,
            .options = {{"per",
                         "A bar for each",
                         "Whether a row is of one step or of the whole file",
                         Option::Type::OneOf,
                         {{"step", "rank and step"}, {"trace", "rank"}}}},
            .sliceColumns = overlapSliceColumns,
            .analyse = analyseOverlap,
            .draw = drawOverlap,
            .opensOn = {Filter::equal("class", event_class::compute)},
            .leads = areAllTraces,
            .table = tables::events,
            .heeds = choosesRanksOrTimes,
            .needs = {tables::events}};
}

} // namespace ringside
