#include "ui/plot/interaction/axis_gesture.h"

#include "core/views/facets.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

constexpr double reachOfAxis = 14;
constexpr double reachOfTitle = 55;
/// Lines fan out a little past the ends of an axis.
constexpr double topOfAxis = 1.035;

double pageXOf(std::size_t axis, const Frame& frame) {
    return frame.toPage(Position(static_cast<double>(axis), 0)).x();
}

} // namespace

std::size_t AxisGesture::nearestAxis(QPointF place, const Chart& chart, const Frame& frame) {
    return static_cast<std::size_t>(
        std::clamp(std::round(frame.toData(place).x), 0.0, static_cast<double>(chart.parallelAxes.size() - 1)));
}

std::optional<AxisGesture> AxisGesture::at(QPointF place, const Chart& chart, const Frame& frame) {
    if (chart.parallelAxes.empty()) {
        return std::nullopt;
    }
    const AxisGesture gesture{nearestAxis(place, chart, frame), frame.toData(place).y > topOfAxis, place};
    return std::abs(place.x() - pageXOf(gesture.axis, frame)) <= (gesture.onTitle ? reachOfTitle : reachOfAxis)
               ? std::optional(gesture)
               : std::nullopt;
}

QRectF AxisGesture::preview(QPointF place, const Frame& frame) const {
    if (onTitle) {
        return {place.x() - 2, frame.rect.top(), 4, frame.rect.height()};
    }
    const double x = pageXOf(axis, frame);
    return QRectF(QPointF(x - 9, start.y()), QPointF(x + 9, place.y())).normalized() & frame.rect;
}

std::vector<Filter> AxisGesture::brush(QPointF place, const Chart& chart, const Frame& frame) const {
    const ParallelAxis& brushed = chart.parallelAxes.at(axis);
    const auto [low, high] =
        std::minmax({brushed.axis.valueAt(frame.toData(start).y), brushed.axis.valueAt(frame.toData(place).y)});
    if (brushed.names.empty() && brushed.axis.wholeTicks) {
        return {{brushed.column, Filter::Test::GreaterOrEqual, {fmt::format("{:.0f}", std::ceil(low) + 0.0)}},
                {brushed.column, Filter::Test::LessOrEqual, {fmt::format("{:.0f}", std::floor(high))}}};
    }
    if (brushed.names.empty()) {
        return {{brushed.column, Filter::Test::GreaterOrEqual, {fmt::format("{:.4g}", low)}},
                {brushed.column, Filter::Test::LessOrEqual, {fmt::format("{:.4g}", high)}}};
    }
    Names outside{""};
    for (std::size_t at = 0; at < brushed.names.size(); ++at) {
        if (!Range{low, high}.contains(static_cast<double>(at))) {
            outside.push_back(brushed.names[at].toString());
        }
    }
    return {filterWithout(brushed.column, outside)};
}

} // namespace ringside
