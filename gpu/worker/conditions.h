#pragma once

#include "core/sweep/run/point.h"
#include "gpu/collectives/gpu_reading.h"

#include <span>

namespace ringside {

/// The lowest clocks, the highest power and temperature, and every cause of throttling in any of the readings.
Conditions worstOf(std::span<const GpuReading> readings);

} // namespace ringside
