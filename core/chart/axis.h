#pragma once

#include "core/base/strings.h"
#include "core/base/value.h"
#include "core/chart/geometry.h"

#include <cstdint>
#include <string>
#include <vector>

namespace ringside {

struct Axis {
    enum class Scale : std::uint8_t {
        Linear,
        Log,
        Bands, ///< Cell N spans N - 0.5 to N + 0.5.
        Hidden,
    };

    std::string title;
    Scale scale = Scale::Linear;
    Range range;
    Names cellNames;
    /// Labels a tick; plain numbers if null.
    std::string (*format)(double) = nullptr;
    bool wholeTicks = false;
    /// On a log scale, ticks are powers of two.
    bool binary = false;
    /// The width that a tick's label needs on a horizontal axis.
    double tickRoom = 55;
    /// What the cells stand for, in order, where layers place marks by value.
    std::vector<Value> cells;
    /// The user has set an end, so a board leaves its range alone.
    bool isFixed = false;

    /// Where `value` lies between the ends of `range`, from 0 to 1.
    double fractionOf(double value) const;
    double valueAt(double fraction) const;
    bool isNumeric() const { return scale == Scale::Linear || scale == Scale::Log; }
};

/// An axis with some room around `values`, which must be above 0 on a log scale. A linear one starts at 0.
Axis axisAround(const std::string& title, Range values, bool log);

/// Where an axis of times in `unit` reaches five digits, its ticks get units of their own, such as "3 s".
void shortenTimes(Axis& axis, std::string_view unit);
/// For the ticks of an axis in milliseconds.
std::string formatMilliseconds(double milliseconds);

struct Tick {
    double value;
    std::string label;
};

/// Round numbers within the range of a linear or a log axis.
std::vector<Tick> numberTicks(const Axis& axis, double mostTicks);

} // namespace ringside
