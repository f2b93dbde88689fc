#pragma once

#include "core/base/parallel.h"
#include "core/table/table.h"

#include <algorithm>
#include <array>
#include <bit>

namespace ringside {

/// Which of the `Groups` of a table each of its rows is in. The totals of any subset then take one pass.
class Partition {
public:
    Partition(const Table& table, const Names& columns);

    std::size_t size() const { return m_firstRows.size(); }
    Row firstRow(std::size_t group) const { return m_firstRows[group]; }

    /// A `Tally` for each group. `add(tally, row, number...)` gets each of the rows with its cells in the columns, on
    /// several threads, and `+=` adds the tally of later rows. The result does not depend on the number of cores.
    template <typename Tally, typename Add, std::same_as<Column>... Columns>
    std::vector<Tally> tally(const RowSet& rows, Add add, const Columns&... columns) const {
        // Each share has a tally for every group, so more groups take longer shares to repay.
        const std::size_t shareRows = blockRows * std::max(std::size_t{256}, size() / 64);
        std::vector<std::vector<Tally>> shares(m_rowCount / shareRows + 1);
        const auto tallyShare = [&](std::size_t share) {
            const std::size_t end = std::min((share + 1) * shareRows, m_rowCount);
            for (std::size_t first = share * shareRows; first < end; first += blockRows) {
                if (rows.firstWithin(first, first + blockRows)) {
                    shares[share].resize(size());
                    tallyBlock(rows, first, shares[share].data(), add, read(columns, first)...);
                }
            }
        };
        forEachInParallel(shares.size(), tallyShare, threadsFor(rows.size()));
        std::vector<Tally> totals(size());
        for (const std::vector<Tally>& share : shares) {
            for (std::size_t group = 0; group < share.size(); ++group) {
                totals[group] += share[group];
            }
        }
        return totals;
    }

private:
    static constexpr std::size_t blockRows = 1024;
    using Block = std::array<double, blockRows>;

    Block read(const Column& column, std::size_t first) const;

    template <typename Tally, typename Add, typename... Blocks>
    void tallyBlock(const RowSet& rows, std::size_t first, Tally* tallies, Add add, const Blocks&... blocks) const {
        forEachWord(rows, first, first + blockRows, [&](std::size_t word, RowSet::Word bits) {
            for (; bits != 0; bits &= bits - 1) {
                const std::size_t row = word * RowSet::wordBits + std::countr_zero(bits);
                add(tallies[m_groupOfRow.empty() ? 0 : m_groupOfRow[row]], static_cast<Row>(row),
                    blocks[row - first]...);
            }
            return true;
        });
    }

    std::size_t m_rowCount;
    Rows m_firstRows;
    /// Empty if there is only one.
    std::vector<std::uint32_t> m_groupOfRow;
};

} // namespace ringside
