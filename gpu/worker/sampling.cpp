#include "gpu/worker/sampling.h"

#include "core/base/error.h"
#include "gpu/worker/conditions.h"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace ringside {
namespace {

/// Long beside the resolution of either clock, and beside the skew between ranks.
constexpr double sampleTargetUs = 1000;
constexpr double mostCallsPerSample = 2000;
constexpr std::size_t fewestSamples = 5;
constexpr std::size_t fewestStableSamples = 9;
constexpr std::size_t mostSamples = 101;
constexpr double stableWithin = 0.01;
constexpr double leastCoreShare = 0.7;

/// The part of the time in which this thread had a core. Ranks spin while they wait, so it is 1 on a quiet machine.
class CoreShare {
public:
    double sinceStart() const {
        return (secondsOn(CLOCK_THREAD_CPUTIME_ID) - m_cpuStart) / (secondsOn(CLOCK_MONOTONIC) - m_wallStart);
    }

private:
    static double secondsOn(clockid_t clock) {
        timespec now{};
        if (clock_gettime(clock, &now) != 0) {
            throw Error("cannot read the clock");
        }
        return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
    }

    double m_cpuStart = secondsOn(CLOCK_THREAD_CPUTIME_ID);
    double m_wallStart = secondsOn(CLOCK_MONOTONIC);
};

double slowestRankUs(Backend& backend, const Work& work) {
    backend.group().barrier();
    // An untimed run lines the devices up, which a barrier between hosts does not. It also refills the caches after
    // another strategy, and keeps a GPU busy while the timed run is queued.
    work();
    return std::ranges::max(backend.group().gather(backend.timeUs(work)));
}

/// Adds every rank's reading of each contender at work. These replays are not timed, since reading can take longer than
/// a sample.
void readSensors(Backend& backend, const std::vector<Contender>& contenders,
                 std::vector<std::vector<GpuReading>>& readings) {
    readings.resize(contenders.size());
    for (std::size_t at = 0; at < contenders.size(); ++at) {
        backend.group().barrier();
        std::ranges::copy(backend.group().gather(backend.readDuring(contenders[at].replay)),
                          std::back_inserter(readings[at]));
    }
}

} // namespace

Work repeated(Work once, std::uint64_t calls) {
    return [once = std::move(once), calls] {
        for (std::uint64_t call = 0; call < calls; ++call) {
            once();
        }
    };
}

std::uint64_t callsPerSample(Backend& backend, const Work& once) {
    const auto callsFor = [&](double targetUs, std::uint64_t calls) {
        const double callUs = slowestRankUs(backend, repeated(once, calls)) / static_cast<double>(calls);
        return static_cast<std::uint64_t>(std::clamp(targetUs / callUs, 1.0, mostCallsPerSample));
    };
    // One call alone is mostly overhead, so it only tells how many are worth timing.
    return callsFor(sampleTargetUs, callsFor(sampleTargetUs / 4, 1));
}

void sampleInTurns(Backend& backend, const std::vector<Contender>& contenders, double budgetSeconds,
                   const std::function<void(const std::string&)>& announce) {
    const auto stable = [](const Contender& contender) { return contender.point->stable; };
    // Checking a large shape can leave a GPU idle for long enough to slow down.
    backend.warmUp();
    std::vector<std::vector<GpuReading>> readings;
    readSensors(backend, contenders, readings);

    const CoreShare share;
    double leftUs = budgetSeconds * 1e6 * static_cast<double>(contenders.size());
    for (std::size_t turn = 0; turn < mostSamples && !std::ranges::all_of(contenders, stable); ++turn) {
        if (turn >= fewestSamples && leftUs <= 0) {
            break;
        }
        for (const auto& [replay, point] : contenders) {
            announce(point->strategy);
            const double sampleUs = slowestRankUs(backend, replay);
            leftUs -= 2 * sampleUs;
            // Finer digits than these are below any clock's resolution.
            point->samplesUs.push_back(std::round(sampleUs / static_cast<double>(point->callsPerSample) * 1e4) / 1e4);
            point->stable = isMedianStable(point->samplesUs);
        }
    }
    const bool disturbed = std::ranges::min(backend.group().gather(share.sinceStart())) < leastCoreShare;
    readSensors(backend, contenders, readings);
    for (std::size_t at = 0; at < contenders.size(); ++at) {
        contenders[at].point->disturbed = disturbed;
        contenders[at].point->conditions = worstOf(readings[at]);
    }
}

bool isMedianStable(std::vector<double> samples) {
    if (samples.size() < fewestStableSamples) {
        return false;
    }
    std::ranges::sort(samples);
    // How many samples fall below the true median is binomial; this is its normal approximation.
    const auto count = static_cast<double>(samples.size());
    const auto outside = static_cast<std::size_t>((count - 1) / 2 - 0.98 * std::sqrt(count));
    const double median = samples[samples.size() / 2];
    return samples[outside] >= median * (1 - stableWithin) &&
           samples[samples.size() - 1 - outside] <= median * (1 + stableWithin);
}

} // namespace ringside
