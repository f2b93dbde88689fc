#pragma once

#include "core/table/table.h"

namespace ringside {

/// Which rows of the ranks of a job are one call. All rows are paired, since a filter may keep others on each rank.
struct CallPairs {
    static constexpr std::uint32_t unpaired = UINT32_MAX;

    CallPairs(const Table& table, const std::string& jobColumn);

    /// For each row, the number of its call, or `unpaired`.
    std::vector<std::uint32_t> callOfRow;
    /// For each call, its shortest time over the ranks.
    std::vector<double> transferUs;
};

} // namespace ringside
