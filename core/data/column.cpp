#include "core/data/column.h"

#include "core/data/chunk.h"
#include "core/data/column_builder.h"

#include <algorithm>
#include <map>

namespace ringside {

Column::Column(std::shared_ptr<const Chunk> chunk) {
    if (chunk->size > 0) {
        m_ends.push_back(chunk->size);
        m_chunks.push_back(std::move(chunk));
    }
}

Column Column::constant(Value value, std::size_t size) {
    return Column(std::make_shared<Chunk>(Chunk{.size = size, .dictionary = {std::move(value)}}));
}

Column Column::derived(std::size_t size, std::function<double(std::size_t)> compute) {
    return Column(
        std::make_shared<Chunk>(Chunk{.form = Chunk::Form::Derived, .size = size, .derive = std::move(compute)}));
}

bool Column::isConstant() const {
    return std::ranges::all_of(m_chunks, [this](const auto& chunk) {
        return chunk->form == Chunk::Form::Constant && chunk->dictionary == m_chunks.front()->dictionary;
    });
}

Column::Place Column::locate(std::size_t row) const {
    const auto chunk = static_cast<std::size_t>(std::ranges::upper_bound(m_ends, row) - m_ends.begin());
    return {chunk, row - (m_ends.at(chunk) - m_chunks[chunk]->size)};
}

Value Column::at(std::size_t row) const {
    const auto [which, index] = locate(row);
    const Chunk& chunk = *m_chunks[which];
    return chunk.isCoded() ? chunk.dictionary[chunk.code(index)] : Value(chunk.number(index));
}

double Column::number(std::size_t row) const {
    const auto [which, index] = locate(row);
    return m_chunks[which]->number(index);
}

std::string_view Column::text(std::size_t row) const {
    const auto [which, index] = locate(row);
    const Chunk& chunk = *m_chunks[which];
    return chunk.isCoded() ? chunk.dictionary[chunk.code(index)].text() : std::string_view();
}

std::vector<double> Column::knownNumbers(RowSpan rows) const {
    std::vector<double> numbers;
    numbers.reserve(rows.size());
    for (const Row row : rows) {
        if (const double cell = number(row); isKnown(cell)) {
            numbers.push_back(cell);
        }
    }
    return numbers;
}

std::vector<Value> Column::distinct(RowSpan rows) const {
    const bool oneWillDo = !rows.empty() && isConstant();
    std::vector<Value> values = rank(oneWillDo ? rows.first(1) : rows).values;
    std::erase(values, Value());
    return values;
}

Column::Ranking Column::rank(RowSpan rows) const {
    constexpr std::uint32_t unseen = UINT32_MAX;
    std::map<Value, std::uint32_t> ids;
    const auto idOf = [&ids](const Value& value) {
        return ids.try_emplace(value, static_cast<std::uint32_t>(ids.size())).first->second;
    };

    Ranking ranking;
    ranking.places.reserve(rows.size());
    std::vector<std::vector<std::uint32_t>> idsByCode(m_chunks.size());
    std::size_t which = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    for (const Row row : rows) {
        if (row < begin || row >= end) {
            which = locate(row).chunk;
            end = m_ends[which];
            begin = end - m_chunks[which]->size;
            idsByCode[which].resize(m_chunks[which]->dictionary.size(), unseen);
        }
        const Chunk& chunk = *m_chunks[which];
        if (!chunk.isCoded()) {
            ranking.places.push_back(idOf(chunk.number(row - begin)));
            continue;
        }
        const std::size_t code = chunk.code(row - begin);
        std::uint32_t& id = idsByCode[which][code];
        if (id == unseen) {
            id = idOf(chunk.dictionary[code]);
        }
        ranking.places.push_back(id);
    }

    std::vector<std::uint32_t> placeOfId(ids.size());
    for (const auto& [value, id] : ids) {
        placeOfId[id] = static_cast<std::uint32_t>(ranking.values.size());
        ranking.values.push_back(value);
    }
    for (std::uint32_t& place : ranking.places) {
        place = placeOfId[place];
    }
    return ranking;
}

Column Column::take(RowSpan rows) const {
    if (!rows.empty() && isConstant()) {
        return constant(at(0), rows.size());
    }
    ColumnBuilder taken;
    for (const Row row : rows) {
        const auto [which, index] = locate(row);
        const Chunk& chunk = *m_chunks[which];
        if (chunk.isCoded()) {
            taken.add(chunk.dictionary[chunk.code(index)]);
        } else {
            taken.add(chunk.number(index));
        }
    }
    return taken.finish();
}

void Column::append(const Column& other) {
    for (const auto& chunk : other.m_chunks) {
        m_ends.push_back(size() + chunk->size);
        m_chunks.push_back(chunk);
    }
}

} // namespace ringside
