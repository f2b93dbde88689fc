#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace ringside {

using Row = std::uint32_t;
using Rows = std::vector<Row>;
using RowSpan = std::span<const Row>;

/// Rows as a bit each, so that millions are filtered and copied in no time. It is immutable, and any thread may read
/// it. It also serves as a rising list, which is made on first use.
class RowSet {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t wordBits = 64;

    RowSet() : RowSet(Rows()) {}
    RowSet(const Rows& rows);
    static RowSet ofWords(std::vector<Word> words);
    /// The rows below `end`.
    static RowSet upTo(std::size_t end);

    std::size_t size() const;
    bool empty() const { return size() == 0; }
    /// Of a set that is not empty.
    Row front() const;
    Row back() const;
    bool contains(Row row) const;
    /// Of the rows from `first` to below `end`.
    std::optional<Row> firstWithin(std::size_t first, std::size_t end) const;
    std::size_t countWithin(std::size_t first, std::size_t end) const;
    /// Row N is bit N % 64 of word N / 64. The last word is not 0.
    std::span<const Word> words() const;

    RowSet operator-(const RowSet& other) const;

    const Row* begin() const;
    const Row* end() const { return begin() + size(); }

private:
    struct Members;

    explicit RowSet(std::shared_ptr<Members> members) : m_members(std::move(members)) {}

    std::shared_ptr<Members> m_members;
};

/// The bits of a word that stand for the rows from `first` to below `end`.
inline RowSet::Word bitsWithin(std::size_t word, std::size_t first, std::size_t end) {
    const auto below = [start = word * RowSet::wordBits](std::size_t row) {
        if (row <= start) {
            return RowSet::Word{0};
        }
        return row - start >= RowSet::wordBits ? ~RowSet::Word{0} : (RowSet::Word{1} << (row - start)) - 1;
    };
    return below(end) & ~below(first);
}

/// Calls `visit(word, bits)` with each word's members from `first` to below `end`, if it has any, while it returns
/// true.
template <typename Visit>
void forEachWord(const RowSet& rows, std::size_t first, std::size_t end, Visit visit) {
    const std::span<const RowSet::Word> words = rows.words();
    for (std::size_t word = first / RowSet::wordBits; word < words.size() && word * RowSet::wordBits < end; ++word) {
        if (words[word] == 0) {
            continue;
        }
        if (const RowSet::Word bits = words[word] & bitsWithin(word, first, end); bits != 0 && !visit(word, bits)) {
            return;
        }
    }
}

} // namespace ringside
