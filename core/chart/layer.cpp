#include "core/chart/layer.h"

#include "core/base/units.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ringside {

namespace {

std::vector<double> placesOn(const Axis& axis, const Column& cells, RowSpan rows) {
    if (axis.scale != Axis::Scale::Bands) {
        return cells.numbers(rows);
    }
    const Column::Ranking ranking = cells.rank(rows);
    std::vector<double> ofValues(ranking.values.size());
    std::ranges::transform(ranking.values, ofValues.begin(), [&axis](const Value& value) {
        return static_cast<double>(std::ranges::lower_bound(axis.cells, value, std::less()) - axis.cells.begin());
    });
    std::vector<double> places(rows.size());
    std::ranges::transform(ranking.places, places.begin(), [&ofValues](std::uint32_t at) { return ofValues[at]; });
    return places;
}

/// Dots on a long line would run together, so there they are only for the pointer to find.
double radiusOf(const Layer& layer) {
    const std::size_t count = layer.rows.size();
    if (count > 500) {
        return layer.mark == Mark::Line ? 0 : 2;
    }
    return count > 50 ? 2.4 : 3.6;
}

void addDots(Panel& panel, const Layer& layer, const std::vector<double>& xs, const std::vector<double>& ys) {
    std::vector<std::uint32_t> order(xs.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(xs)) {
        std::ranges::stable_sort(order, {}, [&xs](std::uint32_t at) { return xs[at]; });
    }
    const double radius = radiusOf(layer);
    DotCloud& cloud = panel.clouds.emplace_back(
        DotCloud{{.colour = layer.colour.translucent(radius > 2 ? 1 : 0.6), .glyph = layer.glyph, .radius = radius}});
    cloud.points.reserve(order.size());
    cloud.ids.reserve(order.size());
    for (const std::uint32_t at : order) {
        cloud.points.push_back({xs[at], ys[at]});
        cloud.ids.push_back(layer.rows[at]);
    }
    if (layer.mark == Mark::Line) {
        panel.lines.push_back({cloud.points, layer.colour, radius > 0 ? 1.6 : 1});
    }
}

void addBar(Panel& panel, const Layer& layer, Row row, Position top) {
    const double foot = std::clamp(0.0, panel.y.range.low, panel.y.range.high);
    Range across{top.x + layer.band.low, top.x + layer.band.high};
    if (!layer.channels.xEnd.empty()) {
        // Bins stand closer than categories do.
        const Axis bin{.scale = panel.x.scale, .range = {top.x, layer.data[layer.channels.xEnd].number(row)}};
        across = {bin.valueAt(0.5 + 1.17 * layer.band.low), bin.valueAt(0.5 + 1.17 * layer.band.high)};
    }
    panel.boxes.push_back(
        {.area = Area::between({across.low, foot}, {across.high, top.y}), .fill = layer.colour, .id = row});
}

void addBox(Panel& panel, const Layer& layer, Row row, Position median) {
    std::array<double, 4> ends{};
    std::ranges::transform(layer.channels.box, ends.begin(),
                           [&](const std::string& column) { return layer.data[column].number(row); });
    const auto [low, q1, q3, high] = ends;
    const double middle = median.x + std::midpoint(layer.band.low, layer.band.high);
    const double half = 0.4 * (layer.band.high - layer.band.low);
    panel.boxes.push_back(
        {Area::between({middle - half, q1}, {middle + half, q3}), layer.colour.tint(0.3), layer.colour});
    // A box of equal values has no height to point at.
    panel.boxes.push_back(
        {.area = Area::between({middle - half, panel.y.range.low}, {middle + half, panel.y.range.high}), .id = row});
    for (const auto& [quartile, end] : {std::pair{q1, low}, {q3, high}}) {
        panel.lines.push_back({{{middle, quartile}, {middle, end}}, layer.colour});
        panel.lines.push_back({{{middle - half / 2, end}, {middle + half / 2, end}}, layer.colour});
    }
    panel.lines.push_back({{{middle - half, median.y}, {middle + half, median.y}}, layer.colour, 2.2});
}

void addCell(Panel& panel, const Layer& layer, Row row, Position middle) {
    // Edges would drown the cells of a very fine grid, and its labels would never fit.
    const bool coarse = std::max(panel.x.cells.size(), panel.y.cells.size()) <= 40;
    const double value = layer.data[layer.channels.value].number(row);
    panel.boxes.push_back({.area = Area::sized(middle.x - 0.5, middle.y - 0.5, 1, 1),
                           .fill = layer.scale.colourOf(value),
                           .outline = coarse ? paints::paper : Paint(),
                           .labels = coarse ? cellNumber(value) : Names(),
                           .id = row});
}

} // namespace

Axis cellAxis(const Field& field, std::vector<Value> values) {
    Axis axis{field.holdsBytes() ? field.title : field.label(),
              Axis::Scale::Bands,
              {-0.5, static_cast<double>(values.size()) - 0.5}};
    for (const Value& value : values) {
        axis.cellNames.push_back(printable(field.format(value)));
    }
    axis.cells = std::move(values);
    return axis;
}

Axis numberAxis(const Field& field, Range numbers, bool log, bool fromZero) {
    Axis axis = axisAround(field.holdsBytes() ? field.title : field.label(), numbers, log);
    axis.format = field.holdsBytes() ? formatBytes : nullptr;
    axis.binary = log && field.holdsBytes();
    axis.wholeTicks = field.type == Field::Type::Integer;
    if (log) {
        shortenTimes(axis, field.unit);
        axis.title += " (log scale)";
        return axis;
    }
    const double width = numbers.high - numbers.low;
    const double low = numbers.low >= 0 && (fromZero || numbers.low < 0.3 * width) ? 0 : numbers.low;
    const double high = fromZero ? std::max(numbers.high, 0.0) : numbers.high;
    const double room = high > low ? 0.05 * (high - low) : std::max(0.05 * std::abs(high), 0.5);
    axis.range = {low == 0 && (fromZero || numbers.low > room) ? 0 : low - room, high + room};
    shortenTimes(axis, field.unit);
    return axis;
}

void addLayer(Panel& panel, const Layer& layer) {
    const std::vector<double> xs = placesOn(panel.x, layer.data[layer.channels.x], layer.rows);
    const std::vector<double> ys = placesOn(panel.y, layer.data[layer.channels.y], layer.rows);
    if (layer.mark == Mark::Line || layer.mark == Mark::Point) {
        addDots(panel, layer, xs, ys);
        return;
    }
    const auto addUpright = layer.mark == Mark::Bar ? addBar : addBox;
    const auto add = layer.mark == Mark::Cell ? addCell : addUpright;
    for (std::size_t at = 0; at < xs.size(); ++at) {
        add(panel, layer, layer.rows[at], {xs[at], ys[at]});
    }
}

Names cellNumber(double number) {
    const auto brief = [](double value) {
        return formatRounded(std::abs(value) < 9.95 ? std::round(value * 10) / 10 : std::round(value));
    };
    std::string shortest = brief(number);
    if (std::abs(number) >= 999'500) {
        shortest = brief(number / 1e6) + "M";
    } else if (std::abs(number) >= 999.5) {
        shortest = brief(number / 1e3) + "k";
    }
    return {formatRounded(number), shortest};
}

} // namespace ringside
