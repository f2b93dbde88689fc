#pragma once

#include "ui/plot/scene.h"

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

/// An axis with some room around `values`, which must be above 0 on a log scale. A linear one starts at 0.
Axis axisAround(const QString& title, Range values, bool log);

} // namespace ringside
