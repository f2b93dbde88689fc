#include "core/views/charts/parallel.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/chart/hover_text.h"
#include "core/chart/polylines.h"
#include "core/table/statistics/sorting.h"

#include <algorithm>

namespace ringside {

namespace {

/// How far lines that share a value fan out, as a part of the axis.
constexpr double fanHeight = 0.035;
constexpr int curveSteps = 14;
constexpr std::size_t mostLabelledValues = 20;

std::string titleOf(const std::string& column) {
    static const std::map<std::string, std::string> titles{
        {"dp", "Data (dp)"},    {"tp", "Tensor (tp)"},       {"pp", "Pipeline (pp)"},      {"cp", "Context (cp)"},
        {"mbs", "Micro-batch"}, {"gradacc", "Accumulation"}, {"zero_stage", "ZeRO stage"}, {"seq_len", "Sequence"}};
    return titles.contains(column) ? titles.at(column) : printable(fieldNamed(column).title);
}

Paint lineColour(double merit) {
    return Paint::along(Paint::Source::MeritRamp, merit);
}

Names describeLine(const ViewResult& result, std::size_t row) {
    const Table& runs = result.table;
    const Field& metric = result.fields.at(result.y);
    const auto cell = [&](const char* column) { return runs.has(column) ? runs[column].at(row) : Value(); };
    HoverText text(runs["place"].at(row).known() ? "Place " + runs["place"].at(row).toString() : "No result");
    text.add(metric.title, runs[result.y].at(row), metric.unit).add("Reason", cell("reason"));
    for (const std::string& column : without(result.axes, {"mfu", "memory_gib"})) {
        text.add(titleOf(column), runs[column].at(row));
    }
    if (result.y != "mfu") {
        text.add("MFU", cell("mfu"), "%");
    }
    return text.add("Memory", cell("memory_gib"), "GiB").lines();
}

/// Degrees double, so whole numbers go on a log scale. A setting that never changes stands in the middle.
ParallelAxis settingAxis(const std::string& column, const std::vector<Value>& values) {
    const bool named = values.back().isText();
    const Range range = named ? Range{0, static_cast<double>(values.size() - 1)}
                              : Range{values.front().number(), values.back().number()};
    const bool areWhole = !named && std::ranges::all_of(values, [](const Value& value) {
        return value.number() == std::floor(value.number());
    });
    const bool degrees = areWhole && range.low > 0;
    ParallelAxis axis{column,
                      {.scale = degrees ? Axis::Scale::Log : Axis::Scale::Linear, .range = range},
                      named ? values : std::vector<Value>()};
    if (range.low == range.high) {
        axis.axis = {.range = {range.low - 1, range.high + 1}};
    }
    axis.axis.wholeTicks = areWhole;
    return axis;
}

double heightOf(const ParallelAxis& axis, const Value& value) {
    if (!value.known()) {
        return unknown;
    }
    return axis.axis.fractionOf(axis.names.empty()
                                    ? value.number()
                                    : static_cast<double>(std::ranges::find(axis.names, value) - axis.names.begin()));
}

/// Flat at each axis, so that a line can be followed through a bundle. An axis with no value is passed over.
std::vector<Position> curveThrough(const std::vector<double>& heights) {
    std::vector<Position> curve;
    for (std::size_t axis = 0; axis < heights.size(); ++axis) {
        const Position to(static_cast<double>(axis), heights[axis]);
        if (!isKnown(to.y)) {
            continue;
        }
        const Position from = curve.empty() ? to : curve.back();
        for (int step = curve.empty() ? curveSteps : 1; step <= curveSteps; ++step) {
            const double t = static_cast<double>(step) / curveSteps;
            curve.emplace_back(std::lerp(from.x, to.x, t), std::lerp(from.y, to.y, t * t * (3 - 2 * t)));
        }
    }
    return curve;
}

void addBrush(Panel& panel, double x, const ParallelAxis& axis, const std::vector<Filter>& brush) {
    std::vector<double> ends;
    for (const Filter& condition : brush) {
        if (condition.column == axis.column && condition.test >= Filter::Test::Less) {
            ends.push_back(
                std::clamp(axis.axis.fractionOf(parseSize(condition.values.front())), -fanHeight, 1 + fanHeight));
        }
    }
    if (ends.size() == 2) {
        panel.boxes.push_back({Area::between(Position(x - 0.05, ends[0]), Position(x + 0.05, ends[1])),
                               paints::blue.translucent(0.25), paints::blue});
    }
}

void addAxis(Panel& panel, double x, const ParallelAxis& axis, const std::string& title,
             const std::vector<Value>& values) {
    const auto [low, high] = axis.axis.range;
    panel.lines.push_back({{{x, -fanHeight}, {x, 1 + fanHeight}}, paints::muted});
    const std::string arrow = low > high ? " ↓" : "";
    const std::string brief =
        title == "tokens/s/GPU" ? "tok/s/GPU" : printable(axis.column == "gradacc" ? "acc" : axis.column);
    panel.labels.push_back({{x, 1 + fanHeight}, title + arrow, Anchor::Bottom, true, brief + arrow});
    if (!values.empty() && values.size() <= mostLabelledValues) {
        for (const Value& value : values) {
            panel.labels.push_back(
                {{x, heightOf(axis, value)}, printable(value.isText() ? value.text() : formatRounded(value.number()))});
        }
        return;
    }
    Axis upright = axis.axis;
    upright.range = {std::min(low, high), std::max(low, high)};
    for (const Tick& tick : numberTicks(upright, 10)) {
        panel.labels.push_back(
            {{x, axis.axis.fractionOf(tick.value)}, tick.label, values.empty() ? Anchor::Left : Anchor::Centre});
    }
}

/// From the back to the front: failed runs, those outside the brush, then the others up to the best.
Rows drawingOrder(const Table& runs, const RowSet& drawn, const RowSet& brushed) {
    Rows order(drawn.begin(), drawn.end());
    std::vector<double> depths = runs["place"].numbers(order);
    const auto layer = static_cast<double>(runs.rowCount() + 1);
    for (std::size_t at = 0; at < order.size(); ++at) {
        depths[at] =
            ((isKnown(depths[at]) ? 2 : 0) + (brushed.contains(order[at]) ? 1 : 0)) * layer - knownOr(depths[at], 0);
    }
    sortTogether(depths, order);
    return order;
}

/// For each run of the table.
std::vector<double> heightsOn(const ParallelAxis& axis, const Table& runs) {
    const Rows all = runs.allRows();
    std::vector<double> heights(all.size());
    if (axis.names.empty() && axis.axis.scale == Axis::Scale::Linear) {
        std::ranges::transform(runs[axis.column].numbers(all), heights.begin(),
                               [&axis](double number) { return axis.axis.fractionOf(number); });
        return heights;
    }
    const Column::Ranking ranking = runs[axis.column].rank(all);
    std::vector<double> ofValues(ranking.values.size());
    std::ranges::transform(ranking.values, ofValues.begin(),
                           [&axis](const Value& value) { return heightOf(axis, value); });
    std::ranges::transform(ranking.places, heights.begin(),
                           [&ofValues](std::uint32_t place) { return ofValues[place]; });
    return heights;
}

Rows thinned(const Table& runs, const Rows& order, const RowSet& brushed, const std::vector<ParallelAxis>& axes) {
    Polylines lines{std::vector<std::vector<double>>(axes.size())};
    std::ranges::transform(order, std::back_inserter(lines.selected),
                           [&brushed](Row run) { return brushed.contains(run); });
    const auto measure = [&](std::size_t axis) {
        lines.heights[axis].resize(order.size());
        std::ranges::transform(order, lines.heights[axis].begin(),
                               [heights = heightsOn(axes[axis], runs)](Row run) { return heights[run]; });
    };
    forEachInParallel(axes.size(), measure, threadsFor(axes.size() * order.size()));
    Rows kept;
    for (const std::size_t at : linesWorthDrawing(lines)) {
        kept.push_back(order[at]);
    }
    return kept;
}

void addLines(Panel& panel, const ViewResult& result, const Rows& drawn, const RowSet& inBrush,
              const std::vector<ParallelAxis>& axes, const Axis& scale) {
    const Table& runs = result.table;
    const bool higherIsBetter = result.fields.at(result.y).better != Field::Better::Lower;
    for (const Row run : drawn) {
        const double fan = fanHeight * ((run + 0.5) / static_cast<double>(runs.rowCount()) - 0.5);
        std::vector<double> heights;
        heights.reserve(axes.size());
        for (const ParallelAxis& axis : axes) {
            heights.push_back(heightOf(axis, runs[axis.column].at(run)) + (&axis == &axes.back() ? 0 : fan));
        }
        const double fraction = scale.fractionOf(runs[result.y].number(run));
        const bool brushed = inBrush.contains(run);
        Line line{{}, lineColour(higherIsBetter ? fraction : 1 - fraction), 1.2, run};
        if (!runs["place"].at(run).known()) {
            heights.back() = unknown;
            line = {{}, brushed ? paints::axis : paints::grid, 0.8, run};
        } else if (!brushed) {
            line.colour = paints::grid;
        } else if (runs["place"].number(run) == runs["place"].number(drawn.back())) {
            line = {{}, paints::vermilion, 3, run};
        }
        line.points = curveThrough(heights);
        panel.lines.push_back(std::move(line));
    }
}

} // namespace

Option axesOption() {
    return {.key = "axes", .help = "The axes, in their order", .type = Option::Type::List, .placeholder = "COL,COL"};
}

Option invertOption() {
    return {
        .key = "invert", .help = "The axes that run downwards", .type = Option::Type::List, .placeholder = "COL,COL"};
}

Chart parallelChart(const ViewResult& result, const ViewSpec& spec) {
    const Table& runs = result.table;
    const RowSet ranked = Filter::parse("place>0").narrow(runs, runs.everyRow());
    if (ranked.empty()) {
        return {};
    }
    const RowSet drawn = spec.option("failed") == "grey" ? runs.everyRow() : ranked;
    const RowSet brushed = passingRows(runs, drawn, spec.brush);
    const auto [least, most] = std::ranges::minmax(runs[result.y].numbers(ranked));
    const Axis scale{.range = {std::min(1.06 * least, 0.0), least < 0 || most > 0 ? std::max(1.06 * most, 0.0) : 1}};
    const Field& metric = result.fields.at(result.y);
    std::vector<ParallelAxis> axes;
    axes.reserve(result.axes.size() + 1);
    for (const std::string& column : result.axes) {
        axes.push_back(settingAxis(column, runs[column].distinct(drawn)));
    }
    axes.push_back({result.y, scale});
    for (ParallelAxis& axis : axes) {
        if (isOneOf(axis.column, split(spec.option("invert"), ','))) {
            std::swap(axis.axis.range.low, axis.axis.range.high);
        }
    }

    Panel panel{.x = {.scale = Axis::Scale::Hidden, .range = {-0.45, static_cast<double>(result.axes.size()) + 0.5}},
                .y = {.scale = Axis::Scale::Hidden, .range = {-0.07, 1.13}}};
    const Rows lines = thinned(runs, drawingOrder(runs, drawn, brushed), brushed, axes);
    addLines(panel, result, lines, brushed, axes, scale);
    for (std::size_t at = 0; at < axes.size(); ++at) {
        const bool last = at + 1 == axes.size();
        const std::string& column = axes[at].column;
        addAxis(panel, static_cast<double>(at), axes[at],
                last ? printable(metric.unit.empty() ? metric.title : metric.unit) : titleOf(column),
                last ? std::vector<Value>() : runs[column].distinct(drawn));
        addBrush(panel, static_cast<double>(at), axes[at], spec.brush);
    }
    Names notes{"A line is a run. Lines that share a value fan out a little around it."};
    if (lines.size() < drawn.size()) {
        notes.push_back(printable("Not drawn: " + countOf(drawn.size() - lines.size(), "line") +
                                  " that would lie under better ones."));
    }
    return {.notes = notes,
            .legend = {{spec.brush.empty() ? "best run" : "best selected run", paints::vermilion,
                        LegendEntry::Sample::Band},
                       {"better", lineColour(0.95), LegendEntry::Sample::Band},
                       {"worse", lineColour(0.15), LegendEntry::Sample::Band}},
            .panels = {panel},
            .panelSize = {900, 420},
            .parallelAxes = axes,
            .describe = [result](std::size_t row) { return describeLine(result, row); }};
}

} // namespace ringside
