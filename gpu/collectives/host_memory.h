#pragma once

#include <fmt/core.h>

#include <fstream>
#include <string>

namespace ringside {

/// Why the ranks of this machine cannot each have `bytesPerRank` more of its memory; empty if they can, or it is not
/// known. Linux grants more than it has and then kills a process, so a failed allocation would come too late.
inline std::string hostMemoryObstacle(std::size_t bytesPerRank, std::size_t ranks) {
    std::ifstream info("/proc/meminfo");
    std::size_t availableKib = 0;
    for (std::string name; info >> name;) {
        if (name == "MemAvailable:" && info >> availableKib && bytesPerRank / 1024 > availableKib / ranks) {
            return fmt::format("needs {} MiB of host memory on each of {} ranks, and {} MiB are free",
                               bytesPerRank >> 20U, ranks, availableKib >> 10U);
        }
    }
    return {};
}

} // namespace ringside
