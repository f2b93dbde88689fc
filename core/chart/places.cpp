#include "core/chart/places.h"

#include "core/base/numbers.h"
#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ringside {

namespace {

struct TimeUnit {
    std::string_view sign;
    double microseconds;
};

/// "s" is last, since the others end in it too.
constexpr std::array timeUnits{TimeUnit{"µs", 1}, TimeUnit{"us", 1}, TimeUnit{"ms", 1e3}, TimeUnit{"s", 1e6}};

/// Unknown unless its ticks are times.
double microsecondsPerUnit(const Axis& axis) {
    if (axis.format == formatMilliseconds) {
        return 1000;
    }
    return axis.format == formatDurationPrecisely || axis.format == formatDuration ? 1 : unknown;
}

/// Short times have their unit in the title, and a place must hold when new data moves it to the ticks.
double microsecondsPerUnitOfTitle(const Axis& axis) {
    const auto* unit = std::ranges::find_if(
        timeUnits, [&axis](const TimeUnit& one) { return contains(axis.title, fmt::format("({})", one.sign)); });
    return unit == timeUnits.end() ? unknown : unit->microseconds;
}

std::string onOneLine(std::string name) {
    std::ranges::replace(name, '\n', ' ');
    return name;
}

double numberIn(std::string_view text) {
    return knownOr(parseNumber(text, DecimalMark::Point), parseSize(text));
}

double cellNamed(const Axis& axis, std::string_view text) {
    const auto firstLine = [](const std::string& name) { return name.substr(0, name.find('\n')); };
    // A remark in brackets, such as a lane's measured shift, changes with the data.
    const auto withoutRemark = [](const std::string& name) { return name.substr(0, name.find(" (")); };
    const auto begin = axis.cellNames.begin();
    for (const auto found :
         {std::ranges::find(axis.cellNames, text, onOneLine), std::ranges::find(axis.cellNames, text, firstLine),
          std::ranges::find(axis.cellNames, text, withoutRemark),
          std::ranges::find(axis.cellNames, numberIn(text),
                            [&](const std::string& name) { return numberIn(firstLine(name)); })}) {
        if (found != axis.cellNames.end()) {
            return static_cast<double>(found - begin);
        }
    }
    return unknown;
}

} // namespace

double placeOn(const Axis& axis, std::string_view text) {
    // The lanes of a timeline are on an axis of cells that has no names.
    if (axis.scale == Axis::Scale::Bands && !axis.cellNames.empty()) {
        return cellNamed(axis, text);
    }
    double number = knownOr(parseNumber(text, DecimalMark::Point), parseQuantity(text, axis.title));
    const auto* unit =
        std::ranges::find_if(timeUnits, [text](const TimeUnit& one) { return text.ends_with(one.sign); });
    if (unit != timeUnits.end()) {
        const double perUnit = knownOr(microsecondsPerUnit(axis), microsecondsPerUnitOfTitle(axis));
        number = convertUnit(parseNumber(trim(text.substr(0, text.size() - unit->sign.size())), DecimalMark::Point),
                             unit->microseconds / perUnit);
    }
    return axis.scale == Axis::Scale::Log && number <= 0 ? unknown : number;
}

std::string nameOfPlace(const Axis& axis, double place) {
    if (axis.scale == Axis::Scale::Bands && !axis.cellNames.empty()) {
        const double last = static_cast<double>(axis.cellNames.size()) - 1;
        return onOneLine(axis.cellNames[static_cast<std::size_t>(std::clamp(std::round(place), 0.0, last))]);
    }
    // A three-hundredth of the axis is finer than anyone points.
    const double fineness = std::abs(axis.valueAt(axis.fractionOf(place) + 1.0 / 300) - place);
    if (const double power = std::exp2(std::round(std::log2(place)));
        axis.binary && power >= 1 && std::abs(power - place) <= 2 * fineness) {
        return axis.format == formatBytes ? formatBytes(power) : fmt::format("{:.12g}", power);
    }
    const double step = std::max(std::pow(10, std::floor(std::log10(fineness))), axis.wholeTicks ? 1.0 : 0.0);
    const double rounded = std::round(place / step) * step;
    const double microseconds = rounded * microsecondsPerUnit(axis);
    for (const TimeUnit& unit : {timeUnits[3], timeUnits[2], timeUnits[0]}) {
        if (std::abs(microseconds) >= unit.microseconds) {
            return fmt::format("{:.12g} {}", microseconds / unit.microseconds, unit.sign);
        }
    }
    return fmt::format("{:.12g}", rounded);
}

} // namespace ringside
