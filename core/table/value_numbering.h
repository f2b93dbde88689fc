#pragma once

#include "core/table/column.h"

#include <map>
#include <unordered_map>

namespace ringside {

/// Numbers values in the order in which they come up.
class ValueNumbering {
public:
    using Ids = std::vector<std::uint32_t>;

    /// Writes an id for each row to `out`. `begin` is the row of the chunk's first cell.
    void numberCells(const Chunk& chunk, std::size_t begin, RowSpan rows, std::uint32_t* out);
    /// Likewise for a coded chunk, with each code looked up once. `idsByCode` remembers them for the chunk's next rows.
    void numberCodes(const Chunk& chunk, std::size_t begin, RowSpan rows, Ids& idsByCode, std::uint32_t* out);

    /// Fills `values` with those of all the numberings in order, and returns for each the places of its ids.
    static std::vector<Ids> sortInto(std::span<const ValueNumbering> numberings, std::vector<Value>& values);

private:
    std::uint32_t idOf(const Value& value);

    std::unordered_map<std::uint64_t, std::uint32_t> m_numbers;
    std::map<Value, std::uint32_t> m_longIntegers;
    /// Unknown is the empty text.
    std::unordered_map<std::string, std::uint32_t> m_texts;
};

} // namespace ringside
