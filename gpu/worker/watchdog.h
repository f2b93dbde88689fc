#pragma once

#include <atomic>
#include <thread>

namespace ringside {

/// Ends a rank that has made no progress for so long that its launcher must be out of reach.
class Watchdog {
public:
    /// The first limit holds until `noteProgress` says that the libraries have started.
    Watchdog(double startSeconds, double seconds);

    void noteProgress(bool warm);

private:
    double m_startSeconds;
    double m_seconds;
    std::atomic<bool> m_warm = false;
    std::atomic<unsigned> m_quietSeconds = 0;
    std::jthread m_thread;
};

} // namespace ringside
