#include "core/table/row_set.h"

#include <algorithm>
#include <bit>
#include <mutex>

namespace ringside {
namespace {

std::vector<RowSet::Word> wordsOf(RowSpan rows) {
    std::vector<RowSet::Word> words(rows.empty() ? 0 : std::ranges::max(rows) / RowSet::wordBits + 1);
    for (const Row row : rows) {
        words[row / RowSet::wordBits] |= RowSet::Word{1} << row % RowSet::wordBits;
    }
    return words;
}

std::size_t countOf(RowSet::Word bits) {
    // Without the instruction, which not every x86-64 has, counting is a call.
    return bits == ~RowSet::Word{0} ? RowSet::wordBits : std::popcount(bits);
}

Row lowestOf(std::size_t word, RowSet::Word bits) {
    return static_cast<Row>(word * RowSet::wordBits + std::countr_zero(bits));
}

} // namespace

struct RowSet::Members {
    std::vector<Word> words;
    std::size_t size = 0;
    Row front = 0;
    std::once_flag listing;
    Rows list;
};

RowSet::RowSet(const Rows& rows) : RowSet(ofWords(wordsOf(rows))) {}

RowSet RowSet::ofWords(std::vector<Word> words) {
    while (!words.empty() && words.back() == 0) {
        words.pop_back();
    }
    const auto members = std::make_shared<Members>();
    members->words = std::move(words);
    RowSet rows(members);
    for (const Word bits : members->words) {
        members->size += countOf(bits);
    }
    members->front = rows.firstWithin(0, SIZE_MAX).value_or(0);
    return rows;
}

RowSet RowSet::upTo(std::size_t end) {
    std::vector<Word> words(end / wordBits + 1, ~Word{0});
    words.back() = bitsWithin(words.size() - 1, 0, end);
    return ofWords(std::move(words));
}

std::size_t RowSet::size() const {
    return m_members->size;
}

Row RowSet::front() const {
    return m_members->front;
}

Row RowSet::back() const {
    return static_cast<Row>(words().size() * wordBits - 1 - std::countl_zero(words().back()));
}

bool RowSet::contains(Row row) const {
    return row / wordBits < words().size() && (words()[row / wordBits] >> row % wordBits & 1U) != 0;
}

std::optional<Row> RowSet::firstWithin(std::size_t first, std::size_t end) const {
    std::optional<Row> found;
    forEachWord(*this, first, end, [&found](std::size_t word, Word bits) {
        found = lowestOf(word, bits);
        return false;
    });
    return found;
}

std::size_t RowSet::countWithin(std::size_t first, std::size_t end) const {
    std::size_t count = 0;
    forEachWord(*this, first, end, [&count](std::size_t /*word*/, Word bits) {
        count += countOf(bits);
        return true;
    });
    return count;
}

std::span<const RowSet::Word> RowSet::words() const {
    return m_members->words;
}

RowSet RowSet::operator-(const RowSet& other) const {
    if (empty() || other.empty() || m_members == other.m_members) {
        return other.empty() ? *this : RowSet();
    }
    std::vector<Word> kept = m_members->words;
    const std::span<const Word> unwanted = other.words();
    for (std::size_t word = 0; word < std::min(kept.size(), unwanted.size()); ++word) {
        kept[word] &= ~unwanted[word];
    }
    return ofWords(std::move(kept));
}

const Row* RowSet::begin() const {
    std::call_once(m_members->listing, [this] {
        m_members->list.resize(size());
        forEachWord(*this, 0, SIZE_MAX, [next = m_members->list.data()](std::size_t word, Word bits) mutable {
            for (; bits != 0; bits &= bits - 1) {
                *next++ = lowestOf(word, bits);
            }
            return true;
        });
    });
    return m_members->list.data();
}

} // namespace ringside
