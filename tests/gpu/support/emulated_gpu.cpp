#include "tests/gpu/support/emulated_gpu.h"

#include "gpu/cuda/kernels/lane_program.h"
#include "gpu/host/kernels/host_block.h"
#include "tests/gpu/support/barrier.h"

#include <deque>
#include <utility>
#include <vector>

namespace ringside {
namespace {

struct BlockState {
    explicit BlockState(const Emulation& emulation)
        : barrier(static_cast<std::size_t>(emulation.warps) * emulation.warpLanes),
          offered(static_cast<std::size_t>(emulation.warps) * emulation.warpLanes),
          // NaN, as shared memory holds whatever was there before.
          shared(static_cast<std::size_t>(partialsPerLane) * emulation.warpLanes, NAN) {
        for (unsigned warp = 0; warp < emulation.warps; ++warp) {
            warpBarriers.emplace_back(emulation.warpLanes);
        }
    }

    Barrier barrier;
    std::deque<Barrier> warpBarriers;
    std::vector<float> offered;
    std::vector<float> shared;
};

/// Its flags and clock are those of a CPU rank.
class EmulatedThread : public HostBlock {
public:
    EmulatedThread(const Emulation& emulation, BlockState& block, unsigned index, unsigned count, unsigned lane)
        : m_emulation(emulation), m_block(block), m_index(index), m_count(count), m_lane(lane),
          m_dawdler(emulation.seed * (2 * (index * lanes() + lane) + 1), emulation.weakness) {}

    unsigned index() const { return m_index; }
    unsigned count() const { return m_count; }
    unsigned lane() const { return m_lane; }
    unsigned lanes() const { return m_emulation.warps * warpLanes(); }
    unsigned warpLanes() const { return m_emulation.warpLanes; }
    float* sharedFloats() const { return m_block.shared.data(); }

    void sync() const {
        if (m_emulation.weakness != Weakness::NoBlockBarrier) {
            m_block.barrier.wait();
        }
    }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): kernels are templates on their block.
    bool any(bool flag) {
        m_block.offered[m_lane] = flag ? 1 : 0;
        m_block.barrier.wait();
        const bool found = std::ranges::count(m_block.offered, 1.0F) > 0;
        m_block.barrier.wait();
        m_dawdler.dawdle();
        stallOddLanes();
        return found;
    }

    float exchange(float value, unsigned distance) const {
        Barrier& warp = m_block.warpBarriers[m_lane / warpLanes()];
        m_block.offered[m_lane] = value;
        warp.wait();
        value = m_block.offered[m_lane ^ distance];
        warp.wait();
        return value;
    }

    void storeRelease(std::uint64_t& word, std::uint64_t value) const {
        (m_emulation.weakness == Weakness::RelaxedFlags ? storeRelaxed : HostBlock::storeRelease)(word, value);
    }

    std::uint64_t loadAcquire(std::uint64_t& word) const {
        return HostBlock::loadAcquire(word) + (m_emulation.weakness == Weakness::NoWaiting ? stampsPerRound : 0);
    }

    /// Now and then a pack is left torn for a while.
    void postPack(Pack& to, const Pack& pack) {
        const bool tear = m_posts++ % 16 == 0;
        for (std::size_t at = 0; at < pack.words.size(); ++at) {
            std::atomic_ref(to.words[at]).store(pack.words[at], std::memory_order_relaxed);
            if (tear) {
                m_dawdler.dawdle();
            }
        }
    }

    Pack pollPack(Pack& from) {
        if (!std::exchange(m_hasPolled, true)) {
            stallOddLanes();
        }
        Pack pack{};
        for (std::size_t at = 0; at < pack.words.size(); ++at) {
            pack.words[at] = std::atomic_ref(from.words[at]).load(std::memory_order_relaxed);
        }
        return m_emulation.weakness == Weakness::NoWaiting ? withoutSentinels(pack) : pack;
    }

    static void pause(std::uint64_t /*spins*/) { std::this_thread::sleep_for(std::chrono::microseconds(50)); }

private:
    void stallOddLanes() const {
        if (m_lane % 2 != 0) {
            m_dawdler.stall();
        }
    }

    const Emulation& m_emulation;
    BlockState& m_block;
    unsigned m_index;
    unsigned m_count;
    unsigned m_lane;
    Dawdler m_dawdler;
    unsigned m_posts = 0;
    bool m_hasPolled = false;
};

} // namespace

void emulateLaunch(const KernelLaunch& launch, Emulation emulation) {
    emulation.warpLanes = std::max(emulation.warpLanes, 2U);
    while (launch.call.fused() &&
           partialsPerLane * emulation.warpLanes * emulation.warpLanes < launch.call.rowPacks()) {
        emulation.warpLanes *= 2;
    }
    void (*run)(const EmulatedThread&, const KernelLaunch&) = nullptr;
    withLaneProgram(launch,
                    [&run]<typename Program>(Program /*program*/) { run = Program::template run<EmulatedThread>; });

    // Blocks that wait for nobody run one after another, to spare threads.
    const unsigned together = launch.peers.ranks == 0 ? 1 : launch.blocks();
    for (unsigned first = 0; first < launch.blocks(); first += together) {
        std::deque<BlockState> blocks;
        std::vector<std::jthread> lanes;
        for (unsigned index = first; index < first + together; ++index) {
            BlockState& block = blocks.emplace_back(emulation);
            for (unsigned lane = 0; lane < block.offered.size(); ++lane) {
                lanes.emplace_back(run, EmulatedThread(emulation, block, index, launch.blocks(), lane),
                                   std::cref(launch));
            }
        }
    }
}

} // namespace ringside
