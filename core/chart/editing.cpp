#include "core/chart/editing.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/chart/axis_editing.h"
#include "core/chart/series_marks.h"

#include <algorithm>
#include <ranges>

namespace ringside {

namespace {

/// A colour of the user's is kept by the name of a series, so marks with a fixed colour become one.
void makeSeries(Chart& chart, const ShownSeries& shown) {
    const Paint own = Paint::ofSeries(chart.series.size());
    chart.series.emplace_back(shown.name);
    forEachPaint(chart, [&](Paint& paint, const Glyph* /*glyph*/) {
        paint = isOfSeries(paint, shown.colour) ? own.translucent(paint.opacity) : paint;
    });
}

void restyleMarks(Chart& chart, const Edits& edits) {
    Names hidden;
    for (const ShownSeries& shown : std::vector(chart.shownSeries)) {
        if (const auto marker = edits.style.markers.find(shown.name); marker != edits.style.markers.end()) {
            forEachPaint(chart, [&](const Paint& paint, Glyph* glyph) {
                if (glyph && isOfSeries(paint, shown.colour)) {
                    *glyph = marker->second;
                }
            });
        }
        if (shown.colour.shows() && isOneOf(shown.name, edits.hiddenSeries)) {
            std::ranges::for_each(chart.panels, [&shown](Panel& panel) { eraseSeries(panel, shown.colour); });
            hidden.push_back(edits.style.renamedIn(shown.name));
        }
        if (shown.colour.shows() && shown.colour.source != Paint::Source::Series &&
            edits.style.colours.contains(shown.name)) {
            makeSeries(chart, shown);
        }
    }
    for (LegendEntry& entry : chart.legend) {
        entry.isHidden = isOneOf(entry.series, edits.hiddenSeries);
    }
    if (!hidden.empty()) {
        constexpr std::size_t mostListed = 3;
        const std::string which =
            hidden.size() > mostListed ? fmt::format("{} series", hidden.size()) : join(hidden, ", ");
        chart.subtitle = join({chart.subtitle, "not drawn: " + which}, " · ");
    }
}

/// `ofData` is the part of the style that is about series of the data, whose names may stand anywhere in the chart.
void renameSeries(Chart& chart, const Style& style, const Style& ofData) {
    for (LegendEntry& entry : chart.legend) {
        // A number is described in other words than its own, such as "K 1,024".
        const auto renamed = style.names.find(entry.series);
        const bool isWhole =
            renamed != style.names.end() && (entry.text == entry.series || isKnown(parseNumber(entry.series)));
        entry.text = isWhole ? renamed->second : ofData.renamedIn(entry.text);
    }
    if (ofData.names.empty()) {
        return;
    }
    const auto rename = [&ofData](std::string& text) { text = ofData.renamedInProse(text); };
    rename(chart.finding);
    std::ranges::for_each(chart.notes, rename);
    std::ranges::for_each(chart.warnings, rename);
    std::ranges::for_each(std::views::join(chart.inset), rename);
    for (Panel& panel : chart.panels) {
        rename(panel.title);
        std::ranges::for_each(panel.x.cellNames, rename);
        std::ranges::for_each(panel.y.cellNames, rename);
        for (Box& box : panel.boxes) {
            std::ranges::for_each(box.labels, rename);
        }
    }
}

void hideLabels(Chart& chart) {
    for (Panel& panel : chart.panels) {
        // Parallel coordinates have no other axes than their labels.
        panel.labels.resize(chart.parallelAxes.empty() ? 0 : panel.labels.size());
        std::ranges::for_each(panel.dots, [](Dot& dot) { dot.label.clear(); });
        std::ranges::for_each(panel.boxes, [](Box& box) { box.labels.clear(); });
        std::ranges::for_each(panel.lanes, [](SpanLane& lane) { lane.labelOf = {}; });
    }
}

void rewordAndHide(Chart& chart, const Edits& edits) {
    const auto reword = [](std::string& text, const std::string& own) { text = own.empty() ? text : own; };
    reword(chart.title, edits.title);
    for (Panel& panel : chart.panels) {
        reword(panel.x.title, edits.x.title);
        reword(panel.y.title, edits.y.title);
    }
    const auto hide = [&edits](const char* part, auto&... contents) {
        if (isOneOf(part, edits.hiddenParts)) {
            (contents.clear(), ...);
        }
    };
    hide("title", chart.title);
    hide("caption", chart.subtitle, chart.source);
    hide("finding", chart.finding);
    hide("warnings", chart.warnings);
    hide("legend", chart.legend);
    hide("table", chart.inset);
    hide("notes", chart.notes);
    if (isOneOf("labels", edits.hiddenParts)) {
        hideLabels(chart);
    }
}

} // namespace

Names seriesNamesOf(const Chart& chart) {
    Names names(chart.series.size());
    std::ranges::transform(chart.series, names.begin(), &Value::toString);
    for (const ShownSeries& shown : chart.shownSeries) {
        if (shown.colour.shows() && shown.colour.source != Paint::Source::Series) {
            names.push_back(shown.name);
        }
    }
    return names;
}

void applyEdits(Chart& chart, const Edits& edits) {
    const Style ofData = edits.style.narrowedTo(seriesNamesOf(chart));
    findSeries(chart);
    renumberSeries(chart, withShownSeriesFirst(chart.series, chart.shownSeries));
    chart.style = edits.style;
    chart.legendPlace = edits.legend;
    restyleMarks(chart, edits);
    renameSeries(chart, edits.style, ofData);
    editAxes(chart, edits);
    for (const std::string& cause : std::views::values(chart.refusedEdits)) {
        chart.warnings.push_back(capitalised(cause) + ".");
    }
    rewordAndHide(chart, edits);
}

void checkEditsTaken(std::span<const Chart> charts, const Edits& typed) {
    const Names named = unionOf(typed.style.series(), typed.hiddenSeries);
    Names known;
    for (const Chart& chart : named.empty() ? std::span<const Chart>() : charts) {
        known = unionOf(known, seriesNamesOf(chart));
    }
    if (const Names others = without(named, known); !others.empty()) {
        throw Error("the figure has no series {}; {}", excerpt(others.front()),
                    known.empty() ? "it has none" : "its series are: " + join(known, ", "));
    }
    for (const Edits::Setting& setting : typed.settings()) {
        if (!charts.empty() && std::ranges::all_of(charts, [&setting](const Chart& chart) {
                return chart.refusedEdits.contains(setting);
            })) {
            throw Error("{}", charts.front().refusedEdits.at(setting));
        }
    }
}

} // namespace ringside
