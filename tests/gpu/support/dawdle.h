#pragma once

#include <chrono>
#include <cstdint>
#include <thread>

namespace ringside {

/// What a test does to a protocol, to show that its checks can fail.
enum class Weakness : std::uint8_t {
    None,
    /// Flags order nothing. Only ThreadSanitizer can tell on x86.
    RelaxedFlags,
    /// Every peer seems to have arrived.
    NoWaiting,
    /// Every round uses the same half of the workspace.
    OneHalf,
    /// The lanes of a block do not wait for each other.
    NoBlockBarrier,
};

/// Sleeps at one call in four, by a sequence that its seed decides, so that ranks and lanes overtake each other.
class Dawdler {
public:
    /// Seed 0 never sleeps.
    explicit Dawdler(std::uint32_t seed) : m_state(seed) {}

    void dawdle() {
        m_state *= 0x2c9277b5U;
        if (m_state >> 30U == 3) {
            std::this_thread::sleep_for(std::chrono::microseconds((m_state >> 16U) % 512));
        }
    }

private:
    std::uint32_t m_state;
};

} // namespace ringside
