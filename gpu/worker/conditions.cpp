#include "gpu/worker/conditions.h"

namespace ringside {
namespace {

/// The number, of those that are known, that comes first in the order; -1 if none is known.
template <typename Order>
std::int64_t extremeOf(std::span<const GpuReading> readings, std::int64_t GpuReading::* sensor, Order precedes) {
    std::int64_t extreme = -1;
    for (const GpuReading& reading : readings) {
        if (reading.*sensor >= 0 && (extreme < 0 || precedes(reading.*sensor, extreme))) {
            extreme = reading.*sensor;
        }
    }
    return extreme;
}

std::string throttleOf(std::span<const GpuReading> readings) {
    if (extremeOf(readings, &GpuReading::throttleReasons, std::less()) < 0) {
        return {};
    }
    Names causes;
    for (const auto& [bits, cause] : {std::pair{GpuReading::powerCap, "power cap"},
                                      {GpuReading::heat, "heat"},
                                      {GpuReading::powerBrake, "power brake"},
                                      {GpuReading::hardwareSlowdown, "hardware slowdown"}}) {
        const auto hasCause = [wanted = bits](std::int64_t reasons) { return reasons > 0 && (reasons & wanted) != 0; };
        if (std::ranges::any_of(readings, hasCause, &GpuReading::throttleReasons)) {
            causes.emplace_back(cause);
        }
    }
    return causes.empty() ? std::string(notThrottled) : join(causes, ", ");
}

} // namespace

Conditions worstOf(std::span<const GpuReading> readings) {
    return {.smClockMhz = extremeOf(readings, &GpuReading::smClockMhz, std::less()),
            .memoryClockMhz = extremeOf(readings, &GpuReading::memoryClockMhz, std::less()),
            .powerMilliwatts = extremeOf(readings, &GpuReading::powerMilliwatts, std::greater()),
            .temperatureC = extremeOf(readings, &GpuReading::temperatureC, std::greater()),
            .throttle = throttleOf(readings)};
}

} // namespace ringside
