#include "core/chart/axis_editing.h"

#include "core/chart/places.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ringside {

namespace {

Axis& axisOf(Panel& panel, bool isX) {
    return isX ? panel.x : panel.y;
}

struct Extent {
    void add(double number) { leastPositive = number > 0 ? std::fmin(leastPositive, number) : leastPositive; }
    void addDot(double number) {
        add(number);
        dotsWithoutLog += number <= 0 ? 1 : 0;
    }

    double leastPositive = unknown;
    std::size_t dotsWithoutLog = 0;
};

void measure(const Panel& panel, double Position::* along, Extent& extent) {
    for (const Dot& dot : panel.dots) {
        extent.addDot(dot.at.*along);
    }
    for (const DotCloud& cloud : panel.clouds) {
        std::ranges::for_each(cloud.points, [&](Position point) { extent.addDot(point.*along); });
    }
    for (const DotStack& stack : panel.stacks) {
        std::ranges::for_each(stack.heights,
                              [&](double height) { extent.addDot(Position{stack.look.at.x, height}.*along); });
    }
    for (const Line& line : panel.lines) {
        std::ranges::for_each(line.points, [&](Position point) { extent.add(point.*along); });
    }
    for (const Box& box : panel.boxes) {
        extent.add(box.area.corner.*along);
        extent.add(box.area.opposite.*along);
    }
}

/// Returns the cause if it cannot be done.
std::string setScale(Chart& chart, bool isX, bool log) {
    constexpr std::string_view logSuffix = " (log scale)";
    const Axis::Scale scale = log ? Axis::Scale::Log : Axis::Scale::Linear;
    if (axisOf(chart.panels.front(), isX).scale == scale) {
        return {};
    }
    Extent extent;
    for (const Panel& panel : chart.panels) {
        measure(panel, isX ? &Position::x : &Position::y, extent);
    }
    if (log && (!isKnown(extent.leastPositive) || (isX && !chart.timeColumn.empty()))) {
        return "this axis cannot have a log scale";
    }
    for (Panel& panel : chart.panels) {
        Axis& axis = axisOf(panel, isX);
        axis.title.resize(axis.title.size() - (axis.title.ends_with(logSuffix) ? logSuffix.size() : 0));
        axis.title += log ? logSuffix : "";
        axis.scale = scale;
        axis.range =
            log ? axisAround({}, {extent.leastPositive, std::max(axis.range.high, extent.leastPositive)}, true).range
                : Range{0, axis.range.high};
    }
    if (log && extent.dotsWithoutLog > 0) {
        chart.warnings.push_back(
            fmt::format("A log scale has no place for {} at or below 0.", countOf(extent.dotsWithoutLog, "point")));
    }
    return {};
}

/// Returns the cause if it cannot be done.
std::string setLimits(Chart& chart, bool isX, const AxisEdits& edits) {
    std::vector<Range> ranges;
    for (Panel& panel : chart.panels) {
        const Axis& axis = axisOf(panel, isX);
        const Range& range =
            ranges.emplace_back(Range{edits.low.empty() ? axis.range.low : placeOn(axis, edits.low),
                                      edits.high.empty() ? axis.range.high : placeOn(axis, edits.high)});
        if (!isKnown(range.low + range.high)) {
            return fmt::format("the {}axis has no place {}", axis.scale == Axis::Scale::Log ? "log " : "",
                               excerpt(isKnown(range.low) ? edits.high : edits.low));
        }
        if (range.low >= range.high) {
            return "the lower limit is not below the upper one";
        }
    }
    for (std::size_t at = 0; at < ranges.size(); ++at) {
        axisOf(chart.panels[at], isX).range = ranges[at];
        axisOf(chart.panels[at], isX).isFixed = true;
    }
    return {};
}

/// A limit that the data stays well within is still worth seeing, so the axis grows to it.
void reach(Axis& axis, double place) {
    if (axis.isFixed || !axis.isNumeric() || axis.range.contains(place)) {
        return;
    }
    const bool isAbove = place > axis.range.high;
    (isAbove ? axis.range.high : axis.range.low) = place;
    (isAbove ? axis.range.high : axis.range.low) = axis.valueAt(isAbove ? 1.06 : -0.06);
}

class Annotator {
public:
    Annotator(Chart& chart, const Style& style) : m_chart(chart), m_style(style) {}

    /// The panels on which a level would be drawn, where each has its own unit.
    Names unlikePanelsOf(const Rule& rule) const {
        Names titles;
        for (const Panel* panel : panelsTitled(rule.panel)) {
            if (!rule.isOnX && !m_chart.timeColumn.empty() && isKnown(find(panel->y, rule.from))) {
                titles.push_back(panel->title);
            }
        }
        return titles;
    }

    bool addRule(const Rule& rule, std::size_t edit) {
        bool isPlaced = false;
        for (Panel* panel : panelsTitled(rule.panel)) {
            Axis& axis = axisOf(*panel, rule.isOnX);
            const double from = find(axis, rule.from);
            const double to = rule.to.empty() ? from : find(axis, rule.to);
            if (!isKnown(from + to)) {
                continue;
            }
            // Panels along time differ in their units, so only a rule that names one may stretch it.
            if (m_chart.timeColumn.empty() || m_chart.panels.size() == 1 || !rule.panel.empty()) {
                reach(axis, from);
                reach(axis, to);
            }
            const double margin = axis.scale == Axis::Scale::Bands && !rule.to.empty() ? 0.5 : 0;
            const Range span{std::min(from, to) - margin, std::max(from, to) + margin};
            if (span.low <= axis.range.high && span.high >= axis.range.low) {
                panel->rules.push_back({rule.isOnX, span, printable(rule.text), edit});
                isPlaced = true;
            }
        }
        return isPlaced;
    }

    bool addCallout(const Callout& callout, std::size_t edit) {
        for (Panel* panel : panelsTitled(callout.panel)) {
            const Position at{find(panel->x, callout.x), find(panel->y, callout.y)};
            if (!isKnown(at.x + at.y)) {
                continue;
            }
            reach(panel->x, at.x);
            reach(panel->y, at.y);
            if (panel->x.range.contains(at.x) && panel->y.range.contains(at.y)) {
                panel->callouts.push_back({at, printable(callout.text), edit});
                return true;
            }
        }
        return false;
    }

private:
    // Cells and panels may be called after a series, which may have been renamed since the edit was made.
    double find(const Axis& axis, const std::string& place) const {
        return knownOr(placeOn(axis, place), placeOn(axis, m_style.renamedInProse(place)));
    }

    std::vector<Panel*> panelsTitled(const std::string& title) const {
        std::vector<Panel*> panels;
        for (Panel& panel : m_chart.panels) {
            if (title.empty() || panel.title == title || panel.title == m_style.renamedInProse(title)) {
                panels.push_back(&panel);
            }
        }
        return panels;
    }

    Chart& m_chart;
    const Style& m_style;
};

void rescale(Chart& chart, bool isX, const AxisEdits& axis) {
    Edits own;
    (isX ? own.x : own.y) = {.low = axis.low, .high = axis.high, .scale = axis.scale};
    // The scale comes before the limits in this list, and so cannot undo them.
    for (const Edits::Setting& setting : own.settings()) {
        const bool isScale = setting.first.ends_with("scale");
        std::string cause = "the axis is not one of numbers that all panels share";
        if (canRescale(chart, isX)) {
            cause = isScale ? setScale(chart, isX, axis.scale == "log") : setLimits(chart, isX, axis);
        }
        if (!cause.empty()) {
            chart.refusedEdits[setting] =
                fmt::format("the {} of the {} axis cannot be set, since {}", isScale ? "scale" : "limits",
                            isX ? "horizontal" : "vertical", cause);
        }
    }
}

/// Panels that zoom as one must keep the same axes when a rule stretches one of them.
void keepLinked(Chart& chart, bool isX) {
    Range whole = axisOf(chart.panels.front(), isX).range;
    for (Panel& panel : chart.panels) {
        whole = {std::min(whole.low, axisOf(panel, isX).range.low),
                 std::max(whole.high, axisOf(panel, isX).range.high)};
    }
    for (Panel& panel : chart.panels) {
        axisOf(panel, isX).range = whole;
    }
}

} // namespace

bool canRescale(const Chart& chart, bool isX) {
    const auto isNumeric = [isX](const Panel& panel) { return (isX ? panel.x : panel.y).isNumeric(); };
    return !chart.panels.empty() && std::ranges::all_of(chart.panels, isNumeric) &&
           (isX || chart.timeColumn.empty() || chart.panels.size() == 1);
}

void editAxes(Chart& chart, const Edits& edits) {
    if (chart.panels.empty()) {
        return;
    }
    rescale(chart, true, edits.x);
    rescale(chart, false, edits.y);
    Annotator annotator(chart, edits.style);
    const auto refuse = [&chart](const char* key, const std::string& typed, const std::string& cause) {
        chart.refusedEdits[{key, typed}] = fmt::format("the {} {} is not drawn, since {}", key, excerpt(typed), cause);
    };
    const auto noPlaceWithin = [](const std::string& limits) {
        return fmt::format("the axes have no such place{}", limits.empty() ? "" : " within their limits");
    };
    for (std::size_t at = 0; at < edits.rules.size(); ++at) {
        const Rule& rule = edits.rules[at];
        const AxisEdits& axis = rule.isOnX ? edits.x : edits.y;
        if (const Names panels = annotator.unlikePanelsOf(rule); panels.size() > 1) {
            refuse("rule", rule.toString(),
                   "the panels show different things and it names none of them: " + join(panels, "; "));
        } else if (!annotator.addRule(rule, at)) {
            refuse("rule", rule.toString(), noPlaceWithin(axis.low + axis.high));
        }
    }
    for (std::size_t at = 0; at < edits.callouts.size(); ++at) {
        if (!annotator.addCallout(edits.callouts[at], at)) {
            refuse("note", edits.callouts[at].toString(),
                   noPlaceWithin(edits.x.low + edits.x.high + edits.y.low + edits.y.high));
        }
    }
    for (const bool isX : {true, false}) {
        if (chart.linked && canRescale(chart, isX)) {
            keepLinked(chart, isX);
        }
    }
}

} // namespace ringside
