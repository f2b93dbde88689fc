#include "gpu/worker/measure.h"

#include "core/data/error.h"
#include "core/data/vocabulary.h"
#include "gpu/collectives/reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

namespace ringside {
namespace {

constexpr std::uint32_t verificationRounds = 2;
constexpr std::uint64_t warmUpCalls = 3;
/// Long beside the resolution of either clock, and beside the skew with which ranks leave a barrier.
constexpr double sampleTargetUs = 2000;
constexpr double mostCallsPerSample = 200;
constexpr std::size_t fewestSamples = 5;
constexpr std::size_t mostSamples = 21;
constexpr double budgetPerStrategyUs = 500'000;
constexpr double leastCoreShare = 0.7;
/// As every data type, these bytes are NaN, which no sum equals.
constexpr std::byte poison{0xff};

/// The complaint of the lowest rank that has one, so that all ranks decide alike.
std::string firstComplaint(RankGroup& group, const std::string& mine) {
    std::array<char, 256> text{};
    mine.copy(text.data(), text.size() - 1);
    const auto all = group.gather(text);
    const auto found = std::ranges::find_if(all, [](const auto& complaint) { return complaint.front() != 0; });
    return found == all.end() ? "" : fmt::format("rank {}: {}", found - all.begin(), found->data());
}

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

class ShapeBench {
public:
    ShapeBench(Backend& backend, RankGroup& group, const Shape& shape)
        : m_backend(backend), m_group(group), m_call{.elements = shape.elements(),
                                                     .dtype = dtypeNamed(shape.dtype),
                                                     .rank = group.rank(),
                                                     .ranks = group.size()} {}

    /// Returns why the shape cannot be measured; empty if it can.
    std::string allocate() {
        const std::size_t bytes = m_call.paddedElements() * sizeOf(m_call.dtype);
        if (std::string obstacle =
                firstComplaint(m_group, m_backend.obstacle(m_call.paddedElements(), 2 * bytes, bytes));
            !obstacle.empty()) {
            return obstacle;
        }
        m_input = m_backend.allocate(bytes);
        m_output = m_backend.allocate(bytes);
        m_call.input = m_input.get();
        m_call.output = m_output.get();
        m_staging.resize(bytes);
        return firstComplaint(
            m_group, m_input && m_output ? "" : fmt::format("out of memory for two buffers of {} bytes", bytes));
    }

    /// Returns what is wrong with the strategy's result on any rank; empty if nothing is.
    std::string verify(const Strategy& strategy) {
        std::string mismatch;
        for (std::uint32_t round = 0; round < verificationRounds && mismatch.empty(); ++round) {
            const Reference reference(m_call.dtype, m_call.ranks, round);
            reference.fillInput(m_call.rank, m_staging);
            m_backend.upload(m_staging, m_input.get());
            std::ranges::fill(m_staging, poison);
            m_backend.upload(m_staging, m_output.get());
            strategy.run(m_backend, m_call);
            const std::span result = std::span(m_staging).first(m_call.elements * sizeOf(m_call.dtype));
            m_backend.download(m_output.get(), result);
            mismatch = firstComplaint(m_group, reference.findMismatch(result));
        }
        return mismatch;
    }

    /// The time of one call on the slowest rank, which is the same number on every rank.
    double sampleUs(const Strategy& strategy, std::uint64_t calls) {
        m_group.barrier();
        // An untimed call lines the devices up, which a barrier between hosts does not.
        strategy.run(m_backend, m_call);
        const double mineUs = m_backend.timeUs([&] {
            for (std::uint64_t call = 0; call < calls; ++call) {
                strategy.run(m_backend, m_call);
            }
        });
        return std::ranges::max(m_group.gather(mineUs)) / static_cast<double>(calls);
    }

private:
    Backend& m_backend;
    RankGroup& m_group;
    AllReduce m_call;
    Buffer m_input{nullptr, nullptr};
    Buffer m_output{nullptr, nullptr};
    std::vector<std::byte> m_staging;
};

/// A sample of each strategy in turn, so that a drifting machine favours none.
void timeInTurns(ShapeBench& bench, const std::vector<Strategy>& strategies, std::vector<Point>& points) {
    double spentUs = 0;
    const double budgetUs = budgetPerStrategyUs * static_cast<double>(strategies.size());
    for (std::size_t turn = 0; turn < fewestSamples || (turn < mostSamples && spentUs < budgetUs); ++turn) {
        for (std::size_t at = 0; at < points.size(); ++at) {
            Point& point = points[at];
            if (point.status != status::ok) {
                continue;
            }
            const double sampleUs = bench.sampleUs(strategies[at], point.callsPerSample);
            spentUs += sampleUs * static_cast<double>(point.callsPerSample + 1);
            // Finer digits than these are below any clock's resolution.
            point.samplesUs.push_back(std::round(sampleUs * 1e4) / 1e4);
        }
    }
}

} // namespace

std::vector<Point> measureShape(Backend& backend, RankGroup& group, const Shape& shape,
                                const std::vector<Strategy>& strategies) {
    ShapeBench bench(backend, group, shape);
    const std::string obstacle = bench.allocate();
    std::vector<Point> points;
    for (const Strategy& strategy : strategies) {
        Point& point =
            points.emplace_back(Point{group.size(), shape, strategy.name, std::string(status::skipped), obstacle});
        if (!obstacle.empty()) {
            continue;
        }
        point.reason = bench.verify(strategy);
        point.status = point.reason.empty() ? status::ok : status::wrong;
        if (point.status == status::ok) {
            point.callsPerSample = static_cast<std::uint64_t>(
                std::clamp(sampleTargetUs / bench.sampleUs(strategy, warmUpCalls), 1.0, mostCallsPerSample));
        }
    }
    const CoreShare share;
    timeInTurns(bench, strategies, points);
    const bool disturbed = std::ranges::min(group.gather(share.sinceStart())) < leastCoreShare;
    for (Point& point : points) {
        point.disturbed = disturbed && point.status == status::ok;
    }
    return points;
}

} // namespace ringside
