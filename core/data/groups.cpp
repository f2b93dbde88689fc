#include "core/data/groups.h"

#include <algorithm>
#include <numeric>

namespace ringside {
namespace {

/// Renumbers keys below `range` as 0, 1, 2… in the same order, and returns how many there are.
std::uint64_t closeGaps(std::vector<std::uint64_t>& keys, std::uint64_t range) {
    if (range <= 2 * keys.size()) {
        std::vector<std::uint32_t> smallerKeys(range + 1);
        for (const std::uint64_t key : keys) {
            smallerKeys[key + 1] = 1;
        }
        std::partial_sum(smallerKeys.begin(), smallerKeys.end(), smallerKeys.begin());
        for (std::uint64_t& key : keys) {
            key = smallerKeys[key];
        }
        return smallerKeys.back();
    }
    std::vector<std::uint64_t> used = keys;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (std::uint64_t& key : keys) {
        key = std::ranges::lower_bound(used, key) - used.begin();
    }
    return used.size();
}

} // namespace

Groups::Groups(const Table& table, RowSpan rows, const Names& columns) {
    // Empty until some column tells rows apart.
    std::vector<std::uint64_t> keys;
    std::uint64_t range = 1;
    for (const std::string& name : columns) {
        const Column& column = table[name];
        if (column.isConstant()) {
            continue;
        }
        const Column::Ranking ranking = column.rank(rows);
        if (ranking.values.size() < 2) {
            continue;
        }
        keys.resize(rows.size());
        // Closing gaps while a table can do it is far cheaper than sorting at the end, and rules out overflow.
        if (range * ranking.values.size() > 2 * keys.size()) {
            range = closeGaps(keys, range);
        }
        for (std::size_t at = 0; at < keys.size(); ++at) {
            keys[at] = keys[at] * ranking.values.size() + ranking.places[at];
        }
        range *= ranking.values.size();
        if (range > 2 * keys.size()) {
            range = closeGaps(keys, range);
        }
    }

    if (keys.empty()) {
        m_rows.assign(rows.begin(), rows.end());
        m_groups.assign(rows.empty() ? 0 : 1, m_rows);
        return;
    }
    std::vector<std::uint32_t> next(range + 1);
    for (const std::uint64_t key : keys) {
        ++next[key + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    m_rows.resize(rows.size());
    for (std::size_t group = 0; group + 1 < next.size(); ++group) {
        if (next[group + 1] > next[group]) {
            m_groups.push_back(RowSpan(m_rows).subspan(next[group], next[group + 1] - next[group]));
        }
    }
    for (std::size_t at = 0; at < rows.size(); ++at) {
        m_rows[next[keys[at]]++] = rows[at];
    }
}

Rows Groups::firstRows() const {
    Rows first;
    first.reserve(size());
    for (const RowSpan group : m_groups) {
        first.push_back(group.front());
    }
    return first;
}

} // namespace ringside
