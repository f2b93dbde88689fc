#include "core/table/statistics/sorted_groups.h"

#include "core/base/parallel.h"
#include "core/table/groups.h"
#include "core/table/statistics/sorting.h"

#include <algorithm>
#include <numeric>

namespace ringside {

SortedGroups::SortedGroups(const Table& table, const Names& columns, const Column& numbers) {
    const Groups groups(table, columns);
    m_groups.resize(groups.size());
    const auto sortGroup = [&](std::size_t at) {
        Group& group = m_groups[at];
        group.rows.assign(groups[at].begin(), groups[at].end());
        std::vector<double> sorted = numbers.numbers(group.rows);
        Rows order(sorted.size());
        std::iota(order.begin(), order.end(), Row{0});
        sortTogether(sorted, order);
        group.places.resize(order.size());
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            if (isKnown(sorted[rank]) && (rank == 0 || sorted[rank] != sorted[rank - 1])) {
                group.numbers.push_back(sorted[rank]);
            }
            group.places[order[rank]] =
                static_cast<std::uint32_t>(group.numbers.size() - (isKnown(sorted[rank]) ? 1 : 0));
        }
        group.numbers.shrink_to_fit();
    };
    forEachInParallel(groups.size(), sortGroup, threadsFor(table.rowCount()));
}

SortedGroups::Share SortedGroups::shareOf(std::size_t group, const RowSet& rows) const {
    if (rows.empty()) {
        return {};
    }
    const Group& all = m_groups[group];
    const auto end = std::ranges::upper_bound(all.rows, rows.back());
    const auto first = std::find_if(std::lower_bound(all.rows.begin(), end, rows.front()), end,
                                    [&rows](Row row) { return rows.contains(row); });
    if (first == end) {
        return {};
    }
    const std::span<const RowSet::Word> words = rows.words();
    std::vector<std::uint32_t> counts(all.numbers.size() + 1);
    auto place = all.places.begin() + (first - all.rows.begin());
    // Without a branch, which could not be predicted.
    for (const Row row : RowSpan(first, end)) {
        counts[*place++] += static_cast<std::uint32_t>(words[row / RowSet::wordBits] >> row % RowSet::wordBits & 1U);
    }
    return {*first, Distribution::ofCounts(all.numbers, std::move(counts))};
}

Rows SortedGroups::rowsOf(std::size_t group, const RowSet& rows) const {
    Rows members;
    std::ranges::copy_if(m_groups[group].rows, std::back_inserter(members),
                         [&rows](Row row) { return rows.contains(row); });
    return members;
}

} // namespace ringside
