#pragma once

#include "core/table/partition.h"

namespace ringside {

/// Lets one row stand for many that are alike in some columns.
class Representatives {
public:
    struct Chosen {
        /// In rising order.
        Rows rows;
        /// How many each stands for.
        std::vector<std::size_t> counts;

        std::size_t countBehind(RowSpan some) const;
    };

    Representatives(const Table& table, const Names& columns);

    Chosen among(const RowSet& rows) const;

private:
    /// Where the columns change only in steps, as a log's source and stage do, the rows at which the steps end.
    Rows m_ends;
    /// Otherwise.
    std::optional<Partition> m_alike;
};

} // namespace ringside
