#include "core/data/column.h"

#include "core/data/chunk.h"
#include "core/data/column_builder.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <unordered_map>

namespace ringside {
namespace {

std::shared_ptr<const Chunk> constantChunk(Value value, std::size_t size) {
    auto chunk = std::make_shared<Chunk>();
    chunk->size = size;
    chunk->dictionary.push_back(std::move(value));
    return chunk;
}

/// Numbers values in the order in which they come up.
class ValueNumbering {
public:
    std::uint32_t idOf(const Value& value) {
        const auto next = static_cast<std::uint32_t>(m_texts.size() + m_numbers.size());
        // Adding 0 makes both zeros one.
        return value.isNumber()
                   ? m_numbers.try_emplace(std::bit_cast<std::uint64_t>(value.number() + 0.0), next).first->second
                   : m_texts.try_emplace(value.text(), next).first->second;
    }

    /// Returns the place of each id among the values.
    std::vector<std::uint32_t> sortInto(std::vector<Value>& values) const {
        std::vector<std::pair<double, std::uint32_t>> numbers;
        numbers.reserve(m_numbers.size());
        for (const auto& [bits, id] : m_numbers) {
            numbers.emplace_back(std::bit_cast<double>(bits), id);
        }
        std::vector<std::pair<Value, std::uint32_t>> texts(m_texts.begin(), m_texts.end());
        std::vector<std::uint32_t> places(numbers.size() + texts.size());
        const auto place = [&](auto& entries) {
            std::ranges::sort(entries, [](const auto& left, const auto& right) { return left.first < right.first; });
            for (auto& [value, id] : entries) {
                places[id] = static_cast<std::uint32_t>(values.size());
                values.emplace_back(std::move(value));
            }
        };
        place(numbers);
        place(texts);
        return places;
    }

private:
    std::unordered_map<std::uint64_t, std::uint32_t> m_numbers;
    /// Unknown is the empty text.
    std::unordered_map<std::string, std::uint32_t> m_texts;
};

/// Calls `visit(code, row)`, with the chunk's form settled outside the loop.
template <typename Visit>
void forEachCode(const Chunk& chunk, std::size_t begin, RowSpan run, Visit visit) {
    const auto over = [&](const auto* codes) {
        for (const Row row : run) {
            visit(codes[row - begin], row);
        }
    };
    if (chunk.form == Chunk::Form::ByteCodes) {
        over(chunk.byteCodes.data());
    } else if (chunk.form == Chunk::Form::WordCodes) {
        over(chunk.wordCodes.data());
    } else {
        for (const Row row : run) {
            visit(0, row);
        }
    }
}

} // namespace

Column::Column(std::shared_ptr<const Chunk> chunk) : m_size(chunk->size) {
    if (m_size > 0) {
        m_parts.push_back({std::move(chunk), 0});
    }
}

Column Column::constant(Value value, std::size_t size) {
    if (value.isText()) {
        return Column(constantChunk(std::move(value), size));
    }
    Column column;
    column.m_size = size;
    column.m_number = value.number();
    return column;
}

Column Column::derived(std::size_t size, std::function<double(std::size_t)> compute) {
    if (size == 1) {
        return constant(compute(0), 1);
    }
    return Column(
        std::make_shared<Chunk>(Chunk{.form = Chunk::Form::Derived, .size = size, .derive = std::move(compute)}));
}

bool Column::isConstant() const {
    return std::ranges::all_of(m_parts, [this](const Part& part) {
        return part.chunk->form == Chunk::Form::Constant && part.chunk->dictionary == m_parts.front().chunk->dictionary;
    });
}

const Column::Part& Column::partOf(std::size_t row) const {
    if (row >= m_size) {
        throw std::out_of_range("a row beyond the end of its column");
    }
    return *std::prev(std::ranges::upper_bound(m_parts, row, {}, &Part::begin));
}

template <typename Visit>
void Column::forEachRun(RowSpan rows, Visit visit) const {
    const Part* part = m_parts.data();
    const auto holds = [&part](Row row) { return row - part->begin < part->chunk->size; };
    while (!rows.empty()) {
        // Rows mostly rise, so the next part is tried before a search.
        part += holds(rows.front()) || part == &m_parts.back() ? 0 : 1;
        part = holds(rows.front()) ? part : &partOf(rows.front());
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if(rows, [begin = part->begin, size = part->chunk->size](
                                                                    Row row) { return row - begin >= size; }) -
                                     rows.begin());
        visit(*part, rows.first(length));
        rows = rows.subspan(length);
    }
}

Value Column::at(std::size_t row) const {
    const std::string_view cell = text(row);
    return cell.empty() ? Value(number(row)) : Value(cell);
}

double Column::number(std::size_t row) const {
    if (m_parts.empty() && row < m_size) {
        return m_number;
    }
    const Part& part = partOf(row);
    return part.chunk->number(row - part.begin);
}

std::string_view Column::text(std::size_t row) const {
    if (m_parts.empty() && row < m_size) {
        return {};
    }
    const Part& part = partOf(row);
    const Chunk& chunk = *part.chunk;
    return chunk.isCoded() ? chunk.dictionary[chunk.code(row - part.begin)].text() : std::string_view();
}

std::vector<double> Column::knownNumbers(RowSpan rows) const {
    std::vector<double> numbers;
    if (m_parts.empty()) {
        numbers.assign(isKnown(m_number) ? rows.size() : 0, m_number);
        return numbers;
    }
    numbers.reserve(rows.size());
    forEachRun(rows, [&numbers](const Part& part, RowSpan run) {
        for (const Row row : run) {
            if (const double cell = part.chunk->number(row - part.begin); isKnown(cell)) {
                numbers.push_back(cell);
            }
        }
    });
    return numbers;
}

std::vector<Value> Column::distinct(RowSpan rows) const {
    const bool oneWillDo = !rows.empty() && isConstant();
    std::vector<Value> values = rank(oneWillDo ? rows.first(1) : rows).values;
    std::erase(values, Value());
    return values;
}

Rows Column::rowsWhere(RowSpan rows, const std::function<bool(double, std::string_view)>& passes) const {
    if (m_parts.empty()) {
        return passes(m_number, {}) ? Rows(rows.begin(), rows.end()) : Rows();
    }
    Rows kept;
    kept.reserve(rows.size());
    std::vector<std::uint8_t> passesByCode;
    forEachRun(rows, [&](const Part& part, RowSpan run) {
        const Chunk& chunk = *part.chunk;
        if (!chunk.isCoded() || run.size() < chunk.dictionary.size()) {
            std::ranges::copy_if(run, std::back_inserter(kept), [&](Row row) {
                const std::size_t index = row - part.begin;
                return passes(chunk.number(index),
                              chunk.isCoded() ? chunk.dictionary[chunk.code(index)].text() : std::string_view());
            });
            return;
        }
        passesByCode.clear();
        for (const Value& value : chunk.dictionary) {
            passesByCode.push_back(passes(value.number(), value.text()) ? 1 : 0);
        }
        // Without a branch, which could not be predicted.
        std::size_t count = kept.size();
        kept.resize(count + run.size());
        forEachCode(chunk, part.begin, run, [&, out = kept.data()](std::size_t code, Row row) {
            out[count] = row;
            count += passesByCode[code];
        });
        kept.resize(count);
    });
    return kept;
}

Column::Ranking Column::rank(RowSpan rows) const {
    Ranking ranking{.places = std::vector<std::uint32_t>(rows.size())};
    if (m_parts.empty()) {
        ranking.values.assign(rows.empty() ? 0 : 1, m_number);
        return ranking;
    }
    constexpr std::uint32_t unseen = UINT32_MAX;
    ValueNumbering ids;
    std::vector<std::vector<std::uint32_t>> idsByCode(m_parts.size());
    std::uint32_t* next = ranking.places.data();
    forEachRun(rows, [&](const Part& part, RowSpan run) {
        const Chunk& chunk = *part.chunk;
        // A few rows of a chunk with many values are not worth a table of them all.
        if (!chunk.isCoded() || 16 * rows.size() < chunk.dictionary.size()) {
            for (const Row row : run) {
                *next++ = chunk.isCoded() ? ids.idOf(chunk.dictionary[chunk.code(row - part.begin)])
                                          : ids.idOf(chunk.number(row - part.begin));
            }
            return;
        }
        std::vector<std::uint32_t>& known = idsByCode[&part - m_parts.data()];
        known.resize(chunk.dictionary.size(), unseen);
        forEachCode(chunk, part.begin, run, [&, idOfCode = known.data()](std::size_t code, Row /*row*/) {
            if (idOfCode[code] == unseen) {
                idOfCode[code] = ids.idOf(chunk.dictionary[code]);
            }
            *next++ = idOfCode[code];
        });
    });

    const std::vector<std::uint32_t> placeOfId = ids.sortInto(ranking.values);
    if (!std::ranges::is_sorted(placeOfId)) {
        for (std::uint32_t& place : ranking.places) {
            place = placeOfId[place];
        }
    }
    return ranking;
}

Column Column::take(RowSpan rows) const {
    if (rows.empty() || isConstant()) {
        return constant(rows.empty() ? Value() : at(0), rows.size());
    }
    ColumnBuilder taken;
    forEachRun(rows, [&taken](const Part& part, RowSpan run) {
        const Chunk& chunk = *part.chunk;
        for (const Row row : run) {
            if (chunk.isCoded()) {
                taken.add(chunk.dictionary[chunk.code(row - part.begin)]);
            } else {
                taken.add(chunk.number(row - part.begin));
            }
        }
    });
    return taken.finish();
}

std::vector<Column::Part> Column::ownParts() const {
    std::vector<Part> parts = m_parts;
    if (parts.empty() && m_size > 0) {
        parts.push_back({constantChunk(m_number, m_size), 0});
    }
    return parts;
}

void Column::append(const Column& other) {
    if (m_size == 0) {
        *this = other;
        return;
    }
    if (m_parts.empty() && other.m_parts.empty() && Value(m_number) == Value(other.m_number)) {
        m_size += other.m_size;
        return;
    }
    if (m_parts.empty()) {
        m_parts = ownParts();
    }
    for (Part& part : other.ownParts()) {
        m_parts.push_back({std::move(part.chunk), m_size + part.begin});
    }
    m_size += other.m_size;
}

} // namespace ringside
