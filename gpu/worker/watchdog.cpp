#include "gpu/worker/watchdog.h"

#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

namespace ringside {
namespace {

/// The launcher's own watchdog is to be first, since it knows which point to blame.
constexpr double marginSeconds = 5;

} // namespace

Watchdog::Watchdog(double startSeconds, double seconds)
    : m_startSeconds(startSeconds), m_seconds(seconds), m_thread([this](const std::stop_token& stop) {
          std::mutex unshared;
          std::unique_lock lock(unshared);
          std::condition_variable_any never;
          while (!never.wait_for(lock, stop, std::chrono::seconds(1), [&stop] { return stop.stop_requested(); })) {
              if (++m_quietSeconds > (m_warm ? m_seconds : m_startSeconds) + marginSeconds) {
                  // The parent is Open MPI's daemon, which would wait many minutes for a lost link. It takes the
                  // host's other ranks and their shared memory with it.
                  kill(getppid(), SIGTERM);
                  _exit(EXIT_FAILURE);
              }
          }
      }) {}

void Watchdog::noteProgress(bool warm) {
    m_warm = m_warm || warm;
    m_quietSeconds = 0;
}

} // namespace ringside
