#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <stop_token>

namespace ringside {

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Unwinds work that nobody waits for any more. Not a failure.
class Cancelled : public std::exception {};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace ringside
