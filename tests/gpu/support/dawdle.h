#pragma once

#include <chrono>
#include <cstdint>
#include <thread>

namespace ringside {

/// What a test does to a protocol, to show that its checks can fail.
enum class Weakness : std::uint8_t {
    None,
    /// The stalls of the others, with a sound protocol, which shows that they are not what fails.
    StallsAlone,
    /// Flags order nothing. Only ThreadSanitizer can tell on x86.
    RelaxedFlags,
    /// Every peer seems to have arrived.
    NoWaiting,
    /// Every round uses the same half of the workspace.
    OneHalf,
    /// The lanes of a block do not wait for each other.
    NoBlockBarrier,
};

/// Makes ranks and lanes overtake each other. With a seed of 0 it never sleeps.
class Dawdler {
public:
    Dawdler(std::uint32_t seed, Weakness weakness) : m_state(seed), m_weakened(weakness != Weakness::None) {}

    /// For a sound protocol: sleeps at one call in four, by a sequence that the seed decides.
    void dawdle() {
        m_state *= 0x2c9277b5U;
        if (!m_weakened && m_state >> 30U == 3) {
            std::this_thread::sleep_for(std::chrono::microseconds((m_state >> 16U) % 512));
        }
    }

    /// For a weakened one, which must fail on any machine: sleeps until the other ranks have surely gone on.
    void stall() const {
        if (m_weakened && m_state != 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    }

private:
    std::uint32_t m_state;
    bool m_weakened;
};

} // namespace ringside
