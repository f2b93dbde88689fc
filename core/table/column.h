#pragma once

#include "core/base/value.h"
#include "core/table/row_set.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace ringside {

struct Chunk;

/// Passes the numbers from `low` to `high`, or else what `custom` passes, which is slower.
struct CellTest {
    double low = 0;
    double high = 0;
    std::function<bool(double number, std::string_view text)> custom;

    /// Decides for long integers, where the nearest double would not do. Null if it does.
    std::function<bool(const Value&)> ofLongInteger;

    static CellTest anyNumber();
    static CellTest equalTo(const Value& value);

    bool passes(double number, std::string_view text) const {
        return custom ? custom(number, text) : number >= low && number <= high;
    }
    bool passes(const Value& cell) const {
        return cell.isLongInteger() && ofLongInteger ? ofLongInteger(cell) : passes(cell.number(), cell.text());
    }
};

/// Immutable cells in shared chunks: copying or joining columns copies no data, and any thread may read them.
class Column {
public:
    /// The different values of some rows in order, and for each row its place among them.
    struct Ranking {
        std::vector<Value> values;
        std::vector<std::uint32_t> places;
    };

    Column() = default;
    explicit Column(std::shared_ptr<const Chunk> chunk);
    static Column constant(Value value, std::size_t size);
    /// Computed on every read, so it takes no memory.
    static Column derived(std::size_t size, std::function<double(std::size_t)> compute);
    /// Unknown where a number is not finite.
    static Column ofNumbers(std::vector<double> numbers);

    std::size_t size() const { return m_size; }
    bool isConstant() const;

    Value at(std::size_t row) const;
    /// Unknown unless the cell is a number.
    double number(std::size_t row) const;
    /// Empty unless the cell is a text.
    std::string_view text(std::size_t row) const;

    /// One for each row.
    std::vector<double> numbers(RowSpan rows) const;
    /// Of consecutive rows, which is far faster than asking for each.
    void readNumbers(std::size_t first, std::span<double> into) const;
    std::vector<double> knownNumbers(RowSpan rows) const;
    bool hasNumber(const RowSet& rows) const;
    /// The different known values, in order.
    std::vector<Value> distinct(RowSpan rows) const;
    std::vector<Value> distinct(const Rows& rows) const { return distinct(RowSpan(rows)); }
    std::vector<Value> distinct(const RowSet& rows) const;
    /// Those of the rows whose cell passes. Where cells repeat, each is tested once.
    Rows rowsWhere(RowSpan rows, const CellTest& test) const;
    RowSet setWhere(const RowSet& rows, const CellTest& test) const;
    /// If the column is stored as stretches of one value each, the rows at which they may begin.
    std::optional<Rows> stepRows() const;
    Ranking rank(RowSpan rows) const;
    Column take(RowSpan rows) const;

    void append(const Column& other);

private:
    struct Part {
        std::shared_ptr<const Chunk> chunk;
        std::size_t begin;
    };

    const Part& partOf(std::size_t row) const;
    /// Calls `visit(part, run)` for each run of the rows that lies within one part.
    template <typename Visit>
    void forEachRun(RowSpan rows, Visit visit) const;
    std::vector<Part> ownParts() const;

    /// None where every cell is `m_number`, so that a table of one run allocates next to nothing.
    std::vector<Part> m_parts;
    std::size_t m_size = 0;
    double m_number = unknown;
};

} // namespace ringside
