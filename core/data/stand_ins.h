#pragma once

#include "core/data/table.h"

namespace ringside {

/// Some rows, with one standing for many where the columns change only in steps, as a log's source and stage do.
class StandIns {
public:
    StandIns(const Table& table, const RowSet& rows, const Names& columns);

    /// In rising order.
    RowSpan rows() const { return m_rows; }
    /// How many rows some of those stand for.
    std::size_t countBehind(RowSpan some) const;

private:
    RowSet m_rows;
    /// For each row. Empty where each stands for itself.
    std::vector<std::size_t> m_counts;
};

} // namespace ringside
