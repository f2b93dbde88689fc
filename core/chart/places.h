#pragma once

#include "core/chart/axis.h"

namespace ringside {

/// Where a text lies on an axis: the name of a cell, or a number, which may have a unit where the ticks have one.
/// Unknown if the axis has no such place.
double placeOn(const Axis& axis, std::string_view text);

/// The text for a place that was pointed at: the name of its cell, or a number as round as the axis allows.
std::string nameOfPlace(const Axis& axis, double place);

} // namespace ringside
