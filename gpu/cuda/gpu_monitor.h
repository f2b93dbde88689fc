#pragma once

#include "gpu/cuda/nvml.h"
#include "gpu/cuda/stream.h"

#include <chrono>

namespace ringside {

/// Warms one rank's GPU, and reads its sensors.
class GpuMonitor {
public:
    explicit GpuMonitor(Stream& stream);

    /// Keeps the GPU busy until its clock stops rising, unless it was busy a moment ago. Returns the last reading.
    GpuReading warmUp();
    GpuReading readDuring(const Work& work);

private:
    using Clock = std::chrono::steady_clock;

    Stream& m_stream;
    Nvml m_nvml;
    Nvml::Device m_device;
    GpuReading m_lastReading;
    std::optional<Clock::time_point> m_lastBusy;
};

} // namespace ringside
