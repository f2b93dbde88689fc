#include "gpu/cuda/gpu_monitor.h"

#include "gpu/cuda/cuda_probe.h"
#include "gpu/cuda/kernels/launch.h"

namespace ringside {
namespace {

/// The driver adjusts the clocks a few times a second, so a shorter burst may change nothing.
constexpr std::uint64_t burstNs = 125'000'000;
constexpr int fewestBursts = 2;
constexpr int mostBursts = 16;
constexpr std::chrono::seconds staysWarmFor{2};

} // namespace

GpuMonitor::GpuMonitor(Stream& stream) : m_stream(stream), m_device(m_nvml.deviceWith(uuidOfDevice(stream.device()))) {}

GpuReading GpuMonitor::warmUp() {
    if (m_lastBusy && Clock::now() - *m_lastBusy < staysWarmFor) {
        return m_lastReading;
    }
    const auto multiprocessors = static_cast<unsigned>(attributeOf(m_stream.device(), cudaDevAttrMultiProcessorCount));
    const Work burst = [&] { checkCuda(keepBusy(multiprocessors, burstNs, m_stream.get()), "a kernel launch"); };
    bool rising = true;
    for (int bursts = 0; bursts < fewestBursts || (rising && bursts < mostBursts); ++bursts) {
        const std::int64_t beforeMhz = m_lastReading.smClockMhz;
        rising = readDuring(burst).smClockMhz > beforeMhz;
    }
    return m_lastReading;
}

GpuReading GpuMonitor::readDuring(const Work& work) {
    work();
    m_lastReading = m_nvml.read(m_device);
    m_stream.wait();
    m_lastBusy = Clock::now();
    return m_lastReading;
}

} // namespace ringside
