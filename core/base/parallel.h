#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace ringside {

/// The cores that this process may run on.
std::size_t usableCores();

/// Calls `step` over and over, on up to `mostThreads` threads, until it has returned false on each.
/// The first exception stops them all and is thrown again here.
void repeatInParallel(std::size_t mostThreads, const std::function<bool()>& step);

/// Calls `step` once with each index below `count`, likewise.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& step,
                       std::size_t mostThreads = SIZE_MAX);

/// How many threads repay their start for a pass over this many cells; at least one.
std::size_t threadsFor(std::size_t cells);

/// One thread's part of some items.
template <typename Item>
std::span<Item> shareOf(std::span<Item> all, std::size_t thread, std::size_t threads) {
    return all.first(all.size() * (thread + 1) / threads).subspan(all.size() * thread / threads);
}

} // namespace ringside
