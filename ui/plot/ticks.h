#pragma once

#include "core/chart/chart.h"

#include <QString>

namespace ringside {

struct Ticks {
    struct Tick {
        double value;
        QString label;
    };

    std::vector<Tick> ticks;
    bool slanted = false;
};

/// Ticks within the axis's range whose labels do not collide over `length` layout units.
Ticks ticksOf(const Axis& axis, double length, Qt::Orientation orientation);

} // namespace ringside
