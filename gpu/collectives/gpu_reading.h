#pragma once

#include <cstdint>

namespace ringside {

/// What a GPU's sensors say at one moment. A number that the driver does not tell is negative.
struct GpuReading {
    /// The bits of `throttleReasons` that slow a busy GPU down, as NVML numbers them.
    static constexpr std::int64_t powerCap = 0x4;
    static constexpr std::int64_t hardwareSlowdown = 0x8;
    static constexpr std::int64_t heat = 0x20 | 0x40;
    static constexpr std::int64_t powerBrake = 0x80;

    std::int64_t smClockMhz = -1;
    std::int64_t memoryClockMhz = -1;
    std::int64_t powerMilliwatts = -1;
    std::int64_t temperatureC = -1;
    std::int64_t throttleReasons = -1;
    std::int64_t pcieGeneration = -1;
    std::int64_t pcieWidth = -1;
};

} // namespace ringside
