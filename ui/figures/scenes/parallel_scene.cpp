#include "core/analysis/metrics.h"
#include "core/data/statistics.h"
#include "ui/figures/scenes/scenes.h"
#include "ui/figures/ticks.h"

#include <algorithm>

namespace ringside {
namespace {

/// How far lines that share a value fan out, as a part of the axis.
constexpr double fanHeight = 0.035;
constexpr int curveSteps = 14;

QString titleOf(const std::string& column) {
    static const std::map<std::string, QString> titles{
        {"dp", "Data (dp)"},    {"tp", "Tensor (tp)"},       {"pp", "Pipeline (pp)"},      {"cp", "Context (cp)"},
        {"mbs", "Micro-batch"}, {"gradacc", "Accumulation"}, {"zero_stage", "ZeRO stage"}, {"seq_len", "Sequence"}};
    return titles.at(column);
}

QColor lineRamp(double fraction) {
    return coolRamp(0.14 + 0.86 * fraction);
}

QColor reversedLineRamp(double fraction) {
    return lineRamp(1 - fraction);
}

QStringList describe(const ViewResult& result, std::size_t row) {
    const Table& runs = result.table;
    const Metric metric = metricOf(result.y);
    HoverText text("Place " + runs["place"].at(row).toString());
    text.add(metric.name, runs[result.y].at(row), metric.unit);
    for (const std::string& column : result.axes) {
        text.add(titleOf(column).toStdString(), runs[column].at(row));
    }
    if (result.y != "mfu") {
        text.add("MFU", runs["mfu"].at(row), "%");
    }
    return text.add("Memory", runs["memory_gib"].at(row), "GiB").lines();
}

/// Degrees double, so they go on a log scale. A setting that never changes stands in the middle.
Axis settingAxis(const std::vector<Value>& values) {
    const Range range{values.front().number(), values.back().number()};
    if (range.low == range.high) {
        return {.range = {range.low - 1, range.high + 1}};
    }
    return {.scale = range.low > 0 ? Axis::Scale::Log : Axis::Scale::Linear, .range = range};
}

void addAxisLine(Panel& panel, double x, const QString& title) {
    panel.lines.push_back({{{x, -fanHeight}, {x, 1 + fanHeight}}, colours::muted});
    panel.labels.push_back({{x, 1 + fanHeight}, title, Qt::AlignBottom, true});
}

/// Flat at each axis, so that a line can be followed through a bundle. An axis with no value is passed over.
std::vector<QPointF> curveThrough(const std::vector<double>& heights) {
    std::vector<QPointF> curve;
    for (std::size_t axis = 0; axis < heights.size(); ++axis) {
        const QPointF to(static_cast<double>(axis), heights[axis]);
        if (!isKnown(to.y())) {
            continue;
        }
        const QPointF from = curve.empty() ? to : curve.back();
        for (int step = curve.empty() ? curveSteps : 1; step <= curveSteps; ++step) {
            const double t = static_cast<double>(step) / curveSteps;
            curve.emplace_back(std::lerp(from.x(), to.x(), t), std::lerp(from.y(), to.y(), t * t * (3 - 2 * t)));
        }
    }
    return curve;
}

} // namespace

Scene parallelScene(const ViewResult& result, const ViewSpec& /*spec*/) {
    const Table& runs = result.table;
    Rows ranked = Filter::parse("place>0").apply(runs, runs.allRows());
    if (ranked.empty()) {
        return {};
    }
    // The best are drawn last, on top.
    std::ranges::stable_sort(ranked, std::greater(), [&runs](Row row) { return runs["place"].number(row); });

    const Metric metric = metricOf(result.y);
    const ColourBar bar{{.title = plainText(metric.label()),
                         .range = {0, 1.06 * Distribution(runs[result.y].knownNumbers(ranked)).max()}},
                        metric.higherIsBetter ? lineRamp : reversedLineRamp};
    const auto metricX = static_cast<double>(result.axes.size());
    Panel panel{.x = {.scale = Axis::Scale::Hidden, .range = {-0.35, metricX + 0.5}},
                .y = {.scale = Axis::Scale::Hidden, .range = {-0.05, 1.1}}};

    std::vector<Axis> axes;
    axes.reserve(result.axes.size());
    for (const std::string& column : result.axes) {
        axes.push_back(settingAxis(runs[column].distinct(ranked)));
    }
    for (std::size_t at = 0; at < ranked.size(); ++at) {
        const Row run = ranked[at];
        const double value = runs[result.y].number(run);
        const double fan = fanHeight * ((static_cast<double>(at) + 0.5) / static_cast<double>(ranked.size()) - 0.5);
        std::vector<double> heights;
        heights.reserve(axes.size() + 1);
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            heights.push_back(axes[axis].fractionOf(runs[result.axes[axis]].number(run)) + fan);
        }
        heights.push_back(bar.axis.fractionOf(value));
        const bool best = runs["place"].number(run) == 1;
        panel.lines.push_back(
            {curveThrough(heights), best ? colours::vermilion : bar.colourOf(value), best ? 3 : 1.2, run});
    }

    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const auto x = static_cast<double>(axis);
        addAxisLine(panel, x, titleOf(result.axes[axis]));
        for (const Value& value : runs[result.axes[axis]].distinct(ranked)) {
            panel.labels.push_back({{x, axes[axis].fractionOf(value.number())}, plainText(value.toString())});
        }
    }
    addAxisLine(panel, metricX, plainText(metric.unit));
    for (const Ticks::Tick& tick : ticksOf(bar.axis, 300, Qt::Vertical).ticks) {
        panel.labels.push_back({{metricX, bar.axis.fractionOf(tick.value)}, tick.label, Qt::AlignLeft});
    }

    return {.notes = {"A line is a run, and darker is better. Lines that share a value fan out a little around it."},
            .legend = {{"best run", colours::vermilion, LegendEntry::Sample::Band}},
            .panels = {panel},
            .panelSize = {900, 460},
            .describe = [result](std::size_t row) { return describe(result, row); }};
}

} // namespace ringside
