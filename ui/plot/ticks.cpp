#include "ui/plot/ticks.h"

#include "core/base/units.h"
#include "ui/plot/lettering.h"

#include <algorithm>

namespace ringside {
namespace {

std::vector<double> linearValues(const Axis& axis, double mostTicks) {
    const double roughStep = (axis.range.high - axis.range.low) / mostTicks;
    const double decade = std::pow(10, std::floor(std::log10(roughStep)));
    double step = 10 * decade;
    for (const double multiple : {5, 2, 1}) {
        step = multiple * decade >= roughStep ? multiple * decade : step;
    }
    step = axis.wholeTicks ? std::max(step, 1.0) : step;

    std::vector<double> values;
    const double first = std::ceil(axis.range.low / step - 1e-9);
    for (int at = 0; at <= mostTicks + 1 && (first + at) * step <= axis.range.high + step * 1e-9; ++at) {
        values.push_back((first + at) * step);
    }
    return values;
}

std::vector<double> logValues(const Axis& axis, double mostTicks) {
    const double decades = std::log10(axis.range.high / axis.range.low);
    std::vector<double> multiples{1};
    if (decades * 3.3 <= mostTicks) {
        multiples = {1, 2, 5};
    } else if (decades * 2 <= mostTicks) {
        multiples = {1, 3};
    }
    const int stride = std::max(1, static_cast<int>(std::ceil(decades / mostTicks)));

    std::vector<double> values;
    for (auto power = static_cast<int>(std::floor(std::log10(axis.range.low))); std::pow(10, power) <= axis.range.high;
         ++power) {
        for (const double multiple : multiples) {
            if (const double value = multiple * std::pow(10, power);
                power % stride == 0 && axis.range.contains(value)) {
                values.push_back(value);
            }
        }
    }
    return values.size() >= 3 || decades > 1 ? values : linearValues(axis, mostTicks * 0.7);
}

std::vector<double> binaryValues(const Axis& axis, double mostTicks) {
    const int stride =
        std::max(1, static_cast<int>(std::ceil(std::log2(axis.range.high / axis.range.low) / mostTicks)));
    std::vector<double> values;
    for (auto power = static_cast<int>(std::ceil(std::log2(axis.range.low))); std::ldexp(1, power) <= axis.range.high;
         ++power) {
        if (power % stride == 0 && power >= 0) {
            values.push_back(std::ldexp(1, power));
        }
    }
    return values.size() >= 2 ? values : logValues(axis, mostTicks / 2);
}

Ticks numberTicks(const Axis& axis, double mostTicks) {
    const auto onLogScale = axis.binary ? binaryValues : logValues;
    const std::vector<double> values =
        axis.scale == Axis::Scale::Log ? onLogScale(axis, mostTicks) : linearValues(axis, mostTicks);
    Ticks ticks;
    for (const double value : values) {
        ticks.ticks.push_back({value, plainText(axis.format ? axis.format(value) : formatPrecise(value))});
    }
    return ticks;
}

Ticks cellTicks(const Axis& axis, double length, Qt::Orientation orientation) {
    const QFont font = figureFont(tickTextSize);
    const double cellLength = length / (axis.range.high - axis.range.low);
    Ticks visible;
    double widest = 0;
    for (int cell = 0; cell < axis.cellNames.size(); ++cell) {
        // A cell that the zoom cuts is named in the middle of what shows, if that is enough to hold the name.
        const Range shown{std::max(cell - 0.5, axis.range.low), std::min(cell + 0.5, axis.range.high)};
        if (shown.high - shown.low < std::min(0.5, 40 / cellLength)) {
            continue;
        }
        const bool centreShows = axis.range.contains(cell);
        visible.ticks.push_back({centreShows ? cell : (shown.low + shown.high) / 2, axis.cellNames[cell]});
        widest = std::max(widest, textSize(font, axis.cellNames[cell]).width());
    }

    Ticks ticks{.slanted = orientation == Qt::Horizontal && widest + 3 > cellLength};
    double needed = ticks.slanted ? 1.5 * tickTextSize : 0;
    if (orientation == Qt::Vertical) {
        needed = tickTextSize + 1;
    }
    const auto stride = static_cast<std::size_t>(std::clamp(std::ceil(needed / cellLength), 1.0, 1e6));
    for (std::size_t at = 0; at < visible.ticks.size(); at += stride) {
        ticks.ticks.push_back(visible.ticks[at]);
        if (ticks.slanted) {
            // Slanted, there is room for one line only, and not for a long one.
            ticks.ticks.back().label =
                ticks.ticks.back().label.section('\n', 0, visible.ticks.size() > 24 ? 0 : 1).replace('\n', ", ");
        }
    }
    return ticks;
}

} // namespace

Ticks ticksOf(const Axis& axis, double length, Qt::Orientation orientation) {
    if (axis.scale == Axis::Scale::Hidden) {
        return {};
    }
    length = std::max(length, 1.0);
    if (axis.scale == Axis::Scale::Cells) {
        return cellTicks(axis, length, orientation);
    }
    return numberTicks(axis, std::clamp(length / (orientation == Qt::Horizontal ? 55 : 26), 2.5, 10.0));
}

Axis axisAround(const QString& title, Range values, bool log) {
    if (!log) {
        return {title, Axis::Scale::Linear, {0, values.high > 0 ? values.high * 1.1 : 1}};
    }
    const double room = std::max(std::pow(values.high / values.low, 0.07), 1.1);
    return {title, Axis::Scale::Log, {values.low / room, values.high * room}};
}

} // namespace ringside
