#include "core/table/column.h"

#include "core/base/parallel.h"
#include "core/table/chunk.h"
#include "core/table/column_builder.h"
#include "core/table/value_numbering.h"

#include <algorithm>
#include <stdexcept>

namespace ringside {
namespace {

std::shared_ptr<const Chunk> constantChunk(Value value, std::size_t size) {
    auto chunk = std::make_shared<Chunk>();
    chunk->size = size;
    chunk->dictionary.push_back(std::move(value));
    return chunk;
}

} // namespace

Column::Column(std::shared_ptr<const Chunk> chunk) : m_size(chunk->size) {
    if (m_size > 0) {
        m_parts.push_back({std::move(chunk), 0});
    }
}

Column Column::constant(Value value, std::size_t size) {
    if (value.isText() || value.isLongInteger()) {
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

Column Column::ofNumbers(std::vector<double> numbers) {
    for (double& number : numbers) {
        number = std::isfinite(number) ? number + 0.0 : unknown;
    }
    const std::size_t size = numbers.size();
    if (size > 0 && std::ranges::all_of(numbers, [first = numbers.front()](double number) {
            return number == first || (!isKnown(number) && !isKnown(first));
        })) {
        return constant(numbers.front(), size);
    }
    return Column(std::make_shared<Chunk>(Chunk::ofNumbers(std::move(numbers))));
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
    if (m_parts.empty() && row < m_size) {
        return m_number;
    }
    const Part& part = partOf(row);
    return part.chunk->at(row - part.begin);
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

std::vector<double> Column::numbers(RowSpan rows) const {
    std::vector<double> cells(rows.size(), m_number);
    if (m_parts.size() > 1 && 4 * rows.size() >= m_size && !std::ranges::is_sorted(rows)) {
        // Finding the part of each row would take longer than reading them all.
        std::vector<double> all(m_size);
        readNumbers(0, all);
        std::ranges::transform(rows, cells.begin(), [&all](Row row) { return all.at(row); });
        return cells;
    }
    forEachRun(m_parts.empty() ? RowSpan() : rows, [next = cells.data()](const Part& part, RowSpan run) mutable {
        for (const Row row : run) {
            *next++ = part.chunk->number(row - part.begin);
        }
    });
    return cells;
}

void Column::readNumbers(std::size_t first, std::span<double> into) const {
    if (m_parts.empty()) {
        std::ranges::fill(into, m_number);
        return;
    }
    while (!into.empty()) {
        const Part& part = partOf(first);
        const std::size_t count = std::min(into.size(), part.begin + part.chunk->size - first);
        part.chunk->readNumbers(first - part.begin, into.first(count));
        into = into.subspan(count);
        first += count;
    }
}

std::vector<double> Column::knownNumbers(RowSpan rows) const {
    std::vector<double> cells = numbers(rows);
    std::erase_if(cells, [](double cell) { return !isKnown(cell); });
    return cells;
}

std::vector<Value> Column::distinct(RowSpan rows) const {
    const bool oneWillDo = !rows.empty() && isConstant();
    std::vector<Value> values = rank(oneWillDo ? rows.first(1) : rows).values;
    std::erase(values, Value());
    return values;
}

Rows Column::rowsWhere(RowSpan rows, const CellTest& test) const {
    if (m_parts.empty()) {
        return test.passes(m_number, {}) ? Rows(rows.begin(), rows.end()) : Rows();
    }
    Rows kept;
    kept.reserve(rows.size());
    std::vector<std::uint8_t> passesByCode;
    forEachRun(rows, [&](const Part& part, RowSpan run) {
        const Chunk& chunk = *part.chunk;
        if (!chunk.isCoded() || run.size() < chunk.dictionary.size()) {
            std::ranges::copy_if(run, std::back_inserter(kept), [&](Row row) {
                const std::size_t index = row - part.begin;
                return chunk.isCoded() ? test.passes(chunk.dictionary[chunk.code(index)])
                                       : test.passes(chunk.number(index), {});
            });
            return;
        }
        passesByCode.clear();
        for (const Value& value : chunk.dictionary) {
            passesByCode.push_back(test.passes(value) ? 1 : 0);
        }
        // Without a branch, which could not be predicted.
        std::size_t count = kept.size();
        kept.resize(count + run.size());
        chunk.forEachCode(part.begin, run, [&, out = kept.data()](std::size_t code, Row row) {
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
    const std::size_t threads = threadsFor(rows.size());
    std::vector<ValueNumbering> ids(threads);
    forEachInParallel(threads, [&](std::size_t thread) {
        std::vector<std::vector<std::uint32_t>> idsByCode(m_parts.size());
        std::uint32_t* next = shareOf(std::span(ranking.places), thread, threads).data();
        forEachRun(shareOf(rows, thread, threads), [&](const Part& part, RowSpan run) {
            const Chunk& chunk = *part.chunk;
            // A few rows of a chunk with many values are not worth a table of them all.
            if (chunk.isCoded() && 16 * rows.size() >= chunk.dictionary.size()) {
                ids[thread].numberCodes(chunk, part.begin, run, idsByCode[&part - m_parts.data()], next);
            } else {
                ids[thread].numberCells(chunk, part.begin, run, next);
            }
            next += run.size();
        });
    });

    const auto placesOfIds = ValueNumbering::sortInto(ids, ranking.values);
    forEachInParallel(threads, [&](std::size_t thread) {
        for (std::uint32_t& place : shareOf(std::span(ranking.places), thread, threads)) {
            place = placesOfIds[thread][place];
        }
    });
    return ranking;
}

Column Column::take(RowSpan rows) const {
    if (rows.empty() || isConstant()) {
        return constant(rows.empty() ? Value() : at(0), rows.size());
    }
    const auto isCoded = [](const Part& part) { return part.chunk->isCoded(); };
    if (std::ranges::none_of(m_parts, isCoded)) {
        return ofNumbers(numbers(rows));
    }
    std::size_t codes = 0;
    for (const Part& part : m_parts) {
        codes += part.chunk->dictionary.size();
    }
    // Where cells repeat a lot, it is faster to translate each code than to look each cell up.
    if (std::ranges::all_of(m_parts, isCoded) && codes <= std::min(Chunk::mostCodes, rows.size() / 8)) {
        Ranking ranking = rank(rows);
        return Column(std::make_shared<Chunk>(Chunk::ofCodes(std::move(ranking.values), ranking.places)));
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
