#include "core/chart/series_marks.h"

#include <algorithm>
#include <set>

namespace ringside {

namespace {

/// Without the tint that some of its marks have.
Paint plainPaint(Paint paint) {
    return paint.source == Paint::Source::Series ? Paint{paint.source, paint.place} : paint;
}

/// Other entries explain a sign or a ramp, which has no marks of its own.
bool namesMarks(const LegendEntry& entry) {
    using enum Paint::Source;
    return entry.sample != LegendEntry::Sample::HollowDot && entry.sample != LegendEntry::Sample::CrossedBox &&
           entry.colour.source != Backdrop && entry.colour.source <= Series;
}

} // namespace

bool isOfSeries(Paint paint, Paint series) {
    return series.shows() && plainPaint(paint) == plainPaint(series);
}

void forEachPaint(Panel& panel, const std::function<void(Paint&, Glyph*)>& visit) {
    for (Box& box : panel.boxes) {
        visit(box.fill, nullptr);
        visit(box.outline, nullptr);
    }
    const auto visitAll = [&visit](auto& marks, auto paint) {
        for (auto& mark : marks) {
            visit(mark.*paint, nullptr);
        }
    };
    visitAll(panel.lines, &Line::colour);
    visitAll(panel.lanes, &SpanLane::colour);
    visitAll(panel.ribbons, &Ribbon::fill);
    const auto visitDot = [&visit](Dot& dot) { visit(dot.colour, dot.radius > 0 ? &dot.glyph : nullptr); };
    std::ranges::for_each(panel.dots, visitDot);
    std::ranges::for_each(panel.stacks, visitDot, &DotStack::look);
    std::ranges::for_each(panel.clouds, visitDot, &DotCloud::look);
}

void forEachPaint(Chart& chart, const std::function<void(Paint&, Glyph*)>& visit) {
    for (Panel& panel : chart.panels) {
        forEachPaint(panel, visit);
    }
    for (LegendEntry& entry : chart.legend) {
        visit(entry.colour, entry.sample == LegendEntry::Sample::Dot ? &entry.glyph : nullptr);
    }
    for (ShownSeries& series : chart.shownSeries) {
        visit(series.colour, series.glyph ? &*series.glyph : nullptr);
    }
}

void eraseSeries(Panel& panel, Paint series) {
    const auto isOwn = [series](Paint paint) { return isOfSeries(paint, series); };
    std::set<std::pair<double, double>> places;
    for (const Dot& dot : panel.dots) {
        if (isOwn(dot.colour)) {
            places.emplace(dot.at.x, dot.at.y);
        }
    }
    // A dot that cannot be pointed at is a sign around another, and goes with it.
    std::erase_if(panel.dots, [&](const Dot& dot) {
        return isOwn(dot.colour) || (!dot.id && places.contains({dot.at.x, dot.at.y}));
    });
    std::erase_if(panel.boxes, [&](const Box& box) { return isOwn(box.fill) || isOwn(box.outline); });
    std::erase_if(panel.lines, [&](const Line& line) { return isOwn(line.colour); });
    std::erase_if(panel.lanes, [&](const SpanLane& lane) { return isOwn(lane.colour); });
    std::erase_if(panel.ribbons, [&](const Ribbon& ribbon) { return isOwn(ribbon.fill); });
    std::erase_if(panel.stacks, [&](const DotStack& stack) { return isOwn(stack.look.colour); });
    std::erase_if(panel.clouds, [&](const DotCloud& cloud) { return isOwn(cloud.look.colour); });
}

void renumberSeries(Chart& chart, const std::vector<Value>& order) {
    if (order == chart.series) {
        return;
    }
    std::map<Value, float> placeOfSeries;
    for (const Value& series : order) {
        placeOfSeries.try_emplace(series, static_cast<float>(&series - order.data()));
    }
    std::vector<float> places(chart.series.size());
    std::ranges::transform(chart.series, places.begin(),
                           [&placeOfSeries](const Value& series) { return placeOfSeries.at(series); });
    forEachPaint(chart, [&places](Paint& paint, const Glyph* /*glyph*/) {
        if (const auto own = static_cast<std::size_t>(paint.place);
            paint.source == Paint::Source::Series && own < places.size()) {
            paint.place = places[own];
        }
    });
    chart.series = order;
}

std::vector<Value> withShownSeriesFirst(std::vector<Value> order, const std::vector<ShownSeries>& shown) {
    constexpr std::size_t paletteSize = 12;
    std::set<std::string> names;
    std::ranges::transform(shown, std::inserter(names, names.end()), &ShownSeries::name);
    const auto isShown = [&names](const Value& series) { return names.contains(series.toString()); };
    const auto beyond = order.begin() + static_cast<std::ptrdiff_t>(std::min(paletteSize, order.size()));
    for (auto late = beyond; late != order.end(); ++late) {
        if (const auto free = isShown(*late) ? std::find_if_not(order.begin(), beyond, isShown) : beyond;
            free != beyond) {
            std::iter_swap(free, late);
        }
    }
    return order;
}

void findSeries(Chart& chart) {
    std::map<Paint, std::optional<Glyph>> painted;
    Names titles;
    for (Panel& panel : chart.panels) {
        titles.push_back(panel.title);
        forEachPaint(panel, [&painted](const Paint& paint, const Glyph* glyph) {
            std::optional<Glyph>& known = painted[plainPaint(paint)];
            known = glyph ? *glyph : known;
        });
    }
    chart.shownSeries.clear();
    for (std::size_t place = 0; place < chart.series.size(); ++place) {
        const std::string name = chart.series[place].toString();
        if (const auto found = painted.find(Paint::ofSeries(place)); found != painted.end()) {
            chart.shownSeries.push_back({name, found->first, found->second});
        } else if (isOneOf(name, titles)) {
            chart.shownSeries.push_back({name});
        }
    }
    for (LegendEntry& entry : chart.legend) {
        const auto place = static_cast<std::size_t>(entry.colour.place);
        if (entry.colour.source == Paint::Source::Series) {
            entry.series = place < chart.series.size() ? chart.series[place].toString() : "";
        } else if (const auto found = painted.find(entry.colour); found != painted.end() && namesMarks(entry)) {
            entry.series = entry.text;
            chart.shownSeries.push_back({entry.text, entry.colour, found->second});
        }
    }
}

} // namespace ringside
