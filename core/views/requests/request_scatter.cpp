// A measure of each request against its start, its length or the load that it met.

#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/chart/layer.h"
#include "core/table/statistics/distribution.h"
#include "core/table/statistics/sorting.h"
#include "core/views/requests/request_charts.h"
#include "core/views/requests/run_details.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

Names describeRequest(const Table& table, std::size_t row) {
    const Value start = table["start_s"].at(row);
    HoverText text(start.known() ? fmt::format("Request at {} s", formatPrecise(start.number())) : "Request");
    text.add("Run", table["run"].at(row)).add("Failed with", table["reason"].at(row));
    for (const char* column : {"ttft_ms", "itl_ms", "latency_ms", "longest_gap_ms", "isl", "osl", "in_flight"}) {
        const Field field = fieldNamed(column);
        text.add(field.title, table[column].at(row), field.unit);
    }
    text.add("Warm-up", table["warmup"].text(row) == "true" ? "yes" : "");
    return text.add("Meets the limits", table.has("meets_limits") ? table["meets_limits"].at(row) : Value()).lines();
}

/// Those without a height stand at `height`.
DotCloud cloudOfRequests(const ViewResult& result, const RowSet& rows, const Dot& look, double height) {
    DotCloud cloud{.look = look, .ids = {rows.begin(), rows.end()}};
    std::vector<double> across = result.table[result.x].numbers(cloud.ids);
    if (!std::ranges::is_sorted(across)) {
        sortTogether(across, cloud.ids);
    }
    const std::vector<double> up = result.table[result.y].numbers(cloud.ids);
    cloud.points.reserve(across.size());
    for (std::size_t at = 0; at < across.size(); ++at) {
        cloud.points.emplace_back(across[at], knownOr(up[at], height));
    }
    return cloud;
}

/// Through groups of neighbours, each large enough for the percentile.
void addRunningPercentiles(Chart& chart, const std::vector<Position>& points) {
    constexpr std::size_t mostGroups = 40;
    for (const auto& [name, fraction, least, colour] : {std::tuple{"running median", 0.5, std::size_t{12}, paints::ink},
                                                        {"running p99", 0.99, std::size_t{100}, paints::deepRed}}) {
        const std::size_t groups = std::min(points.size() / least, mostGroups);
        Line line{{}, colour, 1.6};
        for (std::size_t group = 0; groups >= 3 && group < groups; ++group) {
            const auto own =
                std::span(points).first((group + 1) * points.size() / groups).subspan(group * points.size() / groups);
            std::vector<double> heights(own.size());
            std::ranges::transform(own, heights.begin(), &Position::y);
            line.points.emplace_back(own[own.size() / 2].x, Distribution(std::move(heights)).quantile(fraction));
        }
        if (!line.points.empty()) {
            chart.panels.front().lines.push_back(std::move(line));
            chart.legend.push_back({name, colour, LegendEntry::Sample::Band});
        }
    }
}

} // namespace

Chart chartOfRequests(const ViewResult& result) {
    return {.panelSize = {720, 380},
            .describe = [table = result.table](std::size_t row) { return describeRequest(table, row); }};
}

Range extentOf(const Column& cells, const RowSet& rows) {
    const std::vector<double> numbers = cells.knownNumbers(rows);
    return numbers.empty() ? Range() : Range{std::ranges::min(numbers), std::ranges::max(numbers)};
}

Axis measureAxis(const std::string& column, Range values, const ViewSpec& spec) {
    return numberAxis(fieldNamed(column), values, spec.isLog(false) && values.low > 0, true);
}

Chart requestScatter(const ViewResult& result, const ViewSpec& spec) {
    const Table& table = result.table;
    const RowSet placed = table[result.x].setWhere(table.everyRow(), CellTest::anyNumber());
    const RowSet measured =
        table[result.y].setWhere(Filter::parse("status=ok").narrow(table, placed), CellTest::anyNumber());
    const RowSet finished = finishedAmong(table, measured);
    const RowSet missing =
        table.has("meets_limits") ? Filter::equal("meets_limits", false).narrow(table, finished) : RowSet();
    Chart chart = chartOfRequests(result);
    // Warm-up does not count, so it does not set the scale.
    Panel& panel = chart.panels.emplace_back(
        Panel{.x = numberAxis(fieldNamed(result.x), extentOf(table[result.x], placed), false, false),
              .y = measureAxis(result.y, extentOf(table[result.y], finished.empty() ? measured : finished), spec)});
    const RowSet offScale =
        Filter::parse(fmt::format("{}>{}", result.y, panel.y.range.high)).narrow(table, measured - finished);
    if (!offScale.empty()) {
        chart.notes.push_back(
            fmt::format("Above the axis: {}, of up to {}.", countOf(offScale.size(), "warm-up request"),
                        fieldNamed(result.y).formatWithUnit(extentOf(table[result.y], offScale).high)));
    }
    const double radius = measured.size() > 2000 ? 1.8 : 3;
    const auto add = [&](const char* name, const RowSet& rows, const Dot& look) {
        if (!rows.empty()) {
            panel.clouds.push_back(cloudOfRequests(result, rows, look, panel.y.valueAt(0.015)));
            chart.legend.push_back({name, look.colour,
                                    look.hollow ? LegendEntry::Sample::HollowDot : LegendEntry::Sample::Dot,
                                    look.glyph});
        }
    };
    add("warm-up", measured - finished, {.colour = paints::muted, .radius = radius, .hollow = true});
    add("request", finished - missing, {.colour = paints::blue.tint(0.7), .radius = radius});
    add("misses a limit", missing, {.colour = paints::vermilion, .glyph = Glyph::Diamond, .radius = radius});
    add("failed (along the foot)", Filter::parse("status=failed").narrow(table, placed),
        {.colour = paints::deepRed, .glyph = Glyph::Triangle, .radius = 3});
    addRunningPercentiles(chart, cloudOfRequests(result, finished, {}, 0).points);
    return chart;
}

} // namespace ringside
