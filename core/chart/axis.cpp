#include "core/chart/axis.h"

#include "core/base/numbers.h"
#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ringside {

namespace {

std::vector<double> linearValues(const Axis& axis, double mostTicks) {
    const double roughStep = (axis.range.high - axis.range.low) / mostTicks;
    const double decade = std::pow(10, std::floor(std::log10(roughStep)));
    double step = 10 * decade;
    for (const double multiple : {5, 2, 1}) {
        step = multiple * decade >= roughStep ? multiple * decade : step;
    }
    step = axis.binary && roughStep > 1 ? std::exp2(std::ceil(std::log2(roughStep))) : step;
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

} // namespace

double Axis::fractionOf(double value) const {
    if (scale == Scale::Log) {
        return std::log(std::max(value, std::numeric_limits<double>::min()) / range.low) /
               std::log(range.high / range.low);
    }
    return (value - range.low) / (range.high - range.low);
}

double Axis::valueAt(double fraction) const {
    return scale == Scale::Log ? range.low * std::pow(range.high / range.low, fraction)
                               : std::lerp(range.low, range.high, fraction);
}

Axis axisAround(const std::string& title, Range values, bool log) {
    if (!log) {
        return {title, Axis::Scale::Linear, {0, values.high > 0 ? values.high * 1.1 : 1}};
    }
    const double room = std::max(std::pow(values.high / values.low, 0.07), 1.1);
    return {title, Axis::Scale::Log, {values.low / room, values.high * room}};
}

void shortenTimes(Axis& axis, std::string_view unit) {
    if (axis.range.high < 10'000 || (unit != "µs" && unit != "ms")) {
        return;
    }
    axis.format = unit == "ms" ? formatMilliseconds : formatDurationPrecisely;
    for (const auto& [old, shorter] : {std::pair{fmt::format(" ({})", unit), ""}, {fmt::format("({}, ", unit), "("}}) {
        if (const std::size_t at = axis.title.find(old); at != std::string::npos) {
            axis.title.replace(at, old.size(), shorter);
        }
    }
}

std::string formatMilliseconds(double milliseconds) {
    return formatDurationPrecisely(1000 * milliseconds);
}

std::vector<Tick> numberTicks(const Axis& axis, double mostTicks) {
    const auto onLogScale = axis.binary ? binaryValues : logValues;
    const std::vector<double> values =
        axis.scale == Axis::Scale::Log ? onLogScale(axis, mostTicks) : linearValues(axis, mostTicks);
    std::vector<Tick> ticks;
    ticks.reserve(values.size());
    for (const double value : values) {
        ticks.push_back({value, axis.format ? axis.format(value) : formatPrecise(value)});
    }
    return ticks;
}

} // namespace ringside
