#include "gpu/collectives/rank_group.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ringside {

std::string RankGroup::firstComplaint(const std::string& mine) {
    std::array<char, 256> text{};
    mine.copy(text.data(), text.size() - 1);
    const auto all = gather(text);
    const auto found = std::ranges::find_if(all, [](const auto& complaint) { return complaint.front() != 0; });
    if (found == all.end()) {
        return {};
    }
    const bool unanimous = std::ranges::count(all, *found) == std::ssize(all);
    return unanimous ? found->data() : fmt::format("rank {}: {}", found - all.begin(), found->data());
}

} // namespace ringside
