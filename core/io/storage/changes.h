#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

namespace ringside {

/// A number that changes whenever a file at or under a path, or matching a glob, is added, removed or written to.
/// Unlike the kernel's notifications, it sees what another host writes to a shared file system.
std::uint64_t stampOf(const std::string& path, const std::stop_token& stop);

} // namespace ringside
