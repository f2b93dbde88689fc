// Which cells of a column pass a test, and which values it has.

#include "core/base/parallel.h"
#include "core/table/chunk.h"
#include "core/table/column.h"

#include <algorithm>
#include <array>
#include <bit>

namespace ringside {
namespace {

using Word = RowSet::Word;

Word bitsOf(const std::array<std::uint8_t, RowSet::wordBits>& flags) {
    static_assert(std::endian::native == std::endian::little);
    // The product has the lowest bit of each of eight bytes in its top byte.
    constexpr Word gathering = 0x0102040810204080;
    Word bits = 0;
    for (const Word eight : std::bit_cast<std::array<Word, 8>>(flags)) {
        bits = bits >> 8U | (eight * gathering & Word{0xff} << 56U);
    }
    return bits;
}

/// Sets in `kept` the bits of those rows, from `first` to below `end`, for which `passes(row)` holds.
template <typename Test>
void keepWhere(const RowSet& rows, std::size_t first, std::size_t end, std::span<Word> kept, Test passes) {
    forEachWord(rows, first, end, [&](std::size_t word, Word bits) {
        const std::size_t start = word * RowSet::wordBits;
        const std::size_t lowest = std::countr_zero(bits);
        const std::size_t above = RowSet::wordBits - std::countl_zero(bits);
        // Rows in between are tested too, in a loop that the compiler can vectorise.
        std::array<std::uint8_t, RowSet::wordBits> flags{};
        for (std::size_t bit = lowest; bit < above; ++bit) {
            flags[bit] = static_cast<std::uint8_t>(passes(start + bit));
        }
        kept[word] |= bitsOf(flags) & bits;
        return true;
    });
}

/// Likewise for the cells of one chunk, the first of which is in row `begin`.
void keepInChunk(const Chunk& chunk, std::size_t begin, const RowSet& rows, std::size_t first, std::size_t end,
                 std::span<Word> kept, const CellTest& test) {
    const auto keep = [&](auto passes) {
        keepWhere(rows, first, end, kept, [=](std::size_t row) { return passes(row - begin); });
    };
    const auto passesValue = [&test](const Value& value) { return test.passes(value); };
    if (chunk.form == Chunk::Form::Constant) {
        forEachWord(rows, first, passesValue(chunk.dictionary.front()) ? end : first, [&](std::size_t word, Word bits) {
            kept[word] |= bits;
            return true;
        });
    } else if (chunk.isCoded()) {
        std::vector<std::uint8_t> passesByCode(chunk.dictionary.size());
        std::ranges::transform(chunk.dictionary, passesByCode.begin(), passesValue);
        const auto keepByCode = [&](const auto* codes) {
            keep([codes, byCode = passesByCode.data()](std::size_t index) { return byCode[codes[index]]; });
        };
        if (chunk.form == Chunk::Form::ByteCodes) {
            keepByCode(chunk.byteCodes.data());
        } else {
            keepByCode(chunk.wordCodes.data());
        }
    } else if (chunk.form == Chunk::Form::Whole && !test.custom) {
        const auto low = static_cast<std::uint32_t>(std::clamp<double>(std::ceil(test.low), 0, Chunk::unknownWhole));
        const auto above =
            static_cast<std::uint32_t>(std::clamp<double>(std::floor(test.high) + 1, low, Chunk::unknownWhole));
        keep([=, wholes = chunk.wholes.data()](std::size_t index) { return wholes[index] - low < above - low; });
    } else if (chunk.form == Chunk::Form::Real && !test.custom) {
        keep([low = test.low, high = test.high, reals = chunk.reals.data()](std::size_t index) {
            return static_cast<Word>(reals[index] >= low) & static_cast<Word>(reals[index] <= high);
        });
    } else {
        keep([&](std::size_t index) { return test.passes(chunk.number(index), {}); });
    }
}

/// Adds a row for each different value that the rows have in a coded chunk, or else all its rows.
void addRowOfEachValue(const Chunk& chunk, std::size_t begin, const RowSet& rows, Rows& examples) {
    std::vector<bool> seen(chunk.dictionary.size());
    std::size_t unseen = chunk.isCoded() ? seen.size() : chunk.size;
    forEachWord(rows, begin, begin + chunk.size, [&](std::size_t word, Word bits) {
        for (; bits != 0 && unseen > 0; bits &= bits - 1) {
            const auto row = static_cast<Row>(word * RowSet::wordBits + std::countr_zero(bits));
            if (chunk.isCoded()) {
                if (seen[chunk.code(row - begin)]) {
                    continue;
                }
                seen[chunk.code(row - begin)] = true;
            }
            examples.push_back(row);
            --unseen;
        }
        return unseen > 0;
    });
}

} // namespace

CellTest CellTest::anyNumber() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return {-infinity, infinity};
}

CellTest CellTest::equalTo(const Value& value) {
    if (value.isNumber()) {
        return {.low = value.number(), .high = value.number(), .ofLongInteger = [value](const Value& cell) {
                    return cell == value;
                }};
    }
    return {
        .custom = [value](double number, std::string_view text) { return !isKnown(number) && text == value.text(); }};
}

RowSet Column::setWhere(const RowSet& rows, const CellTest& test) const {
    if (rows.empty() || isConstant()) {
        return rows.empty() || test.passes(at(rows.front())) ? rows : RowSet();
    }
    std::vector<Word> kept(rows.words().size());
    const std::size_t threads = threadsFor(rows.size());
    forEachInParallel(threads, [&](std::size_t thread) {
        // No two threads share a word.
        const auto edge = [&](std::size_t share) { return kept.size() * share / threads * RowSet::wordBits; };
        for (const auto& [chunk, begin] : m_parts) {
            const std::size_t first = std::max(begin, edge(thread));
            if (const std::size_t end = std::min(begin + chunk->size, edge(thread + 1)); rows.firstWithin(first, end)) {
                keepInChunk(*chunk, begin, rows, first, end, kept, test);
            }
        }
    });
    return std::ranges::equal(kept, rows.words()) ? rows : RowSet::ofWords(std::move(kept));
}

std::vector<Value> Column::distinct(const RowSet& rows) const {
    Rows examples(m_parts.empty() && !rows.empty() ? 1 : 0, rows.front());
    for (const auto& [chunk, begin] : m_parts) {
        addRowOfEachValue(*chunk, begin, rows, examples);
    }
    return distinct(RowSpan(examples));
}

bool Column::hasNumber(const RowSet& rows) const {
    if (rows.empty() || isConstant()) {
        return !rows.empty() && isKnown(number(rows.front()));
    }
    bool found = false;
    forEachWord(rows, 0, m_size, [&](std::size_t word, Word bits) {
        for (; bits != 0 && !found; bits &= bits - 1) {
            found = isKnown(number(word * RowSet::wordBits + std::countr_zero(bits)));
        }
        return !found;
    });
    return found;
}

std::optional<Rows> Column::stepRows() const {
    Rows steps;
    for (const auto& [chunk, begin] : m_parts) {
        if (chunk->form != Chunk::Form::Constant) {
            return std::nullopt;
        }
        steps.push_back(static_cast<Row>(begin));
    }
    return steps;
}

} // namespace ringside
