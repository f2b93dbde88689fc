#pragma once

#include "core/table/statistics/distribution.h"
#include "core/table/table.h"

namespace ringside {

/// All the rows of a table in `Groups`, with the numbers of each sorted. The statistics of any subset then
/// take only counting.
class SortedGroups {
public:
    /// What a group has of some rows. It must not outlive the groups.
    struct Share {
        /// Nothing if there is none.
        std::optional<Row> first;
        Distribution numbers{{}};
    };

    SortedGroups(const Table& table, const Names& columns, const Column& numbers);

    std::size_t size() const { return m_groups.size(); }
    Share shareOf(std::size_t group, const RowSet& rows) const;
    /// In rising order.
    Rows rowsOf(std::size_t group, const RowSet& rows) const;

private:
    struct Group {
        Rows rows;
        /// The different known ones, in order.
        std::vector<double> numbers;
        /// Of each row's number among those; past them where it is unknown.
        std::vector<std::uint32_t> places;
    };

    std::vector<Group> m_groups;
};

} // namespace ringside
