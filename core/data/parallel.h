#pragma once

#include <cstddef>
#include <functional>

namespace ringside {

/// The cores that this process may run on.
std::size_t usableCores();

/// Calls `step` over and over, on up to `mostThreads` threads, until it has returned false on each.
/// The first exception stops them all and is thrown again here.
void repeatInParallel(std::size_t mostThreads, const std::function<bool()>& step);

} // namespace ringside
