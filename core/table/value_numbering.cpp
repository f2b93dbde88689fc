#include "core/table/value_numbering.h"

#include "core/table/chunk.h"

#include <algorithm>
#include <bit>

namespace ringside {
namespace {

/// A value, and where its place is to be written.
template <typename Key>
using Entries = std::vector<std::pair<Key, std::uint32_t*>>;

template <typename Key>
void placeInOrder(Entries<Key>& entries, std::vector<Value>& values) {
    std::ranges::sort(entries, [](const auto& left, const auto& right) { return left.first < right.first; });
    for (auto& [key, place] : entries) {
        if (Value value(std::move(key)); values.empty() || values.back() != value) {
            values.push_back(std::move(value));
        }
        *place = static_cast<std::uint32_t>(values.size() - 1);
    }
}

} // namespace

std::uint32_t ValueNumbering::idOf(const Value& value) {
    const auto next = static_cast<std::uint32_t>(m_texts.size() + m_numbers.size() + m_longIntegers.size());
    if (value.isLongInteger()) {
        return m_longIntegers.try_emplace(value, next).first->second;
    }
    // Adding 0 makes both zeros one.
    return value.isNumber()
               ? m_numbers.try_emplace(std::bit_cast<std::uint64_t>(value.number() + 0.0), next).first->second
               : m_texts.try_emplace(value.text(), next).first->second;
}

void ValueNumbering::numberCells(const Chunk& chunk, std::size_t begin, RowSpan rows, std::uint32_t* out) {
    // Whole numbers mostly repeat, and a table by their low bits is far faster than the map.
    constexpr std::size_t slots = 8192;
    std::vector<std::optional<std::pair<std::uint32_t, std::uint32_t>>> recent(
        chunk.form == Chunk::Form::Whole && rows.size() > slots ? slots : 0);
    for (const Row row : rows) {
        const std::size_t index = row - begin;
        if (recent.empty()) {
            *out++ = chunk.isCoded() ? idOf(chunk.dictionary[chunk.code(index)]) : idOf(chunk.number(index));
            continue;
        }
        auto& slot = recent[chunk.wholes[index] % slots];
        if (!slot || slot->first != chunk.wholes[index]) {
            slot = {chunk.wholes[index], idOf(chunk.number(index))};
        }
        *out++ = slot->second;
    }
}

void ValueNumbering::numberCodes(const Chunk& chunk, std::size_t begin, RowSpan rows, Ids& idsByCode,
                                 std::uint32_t* out) {
    constexpr std::uint32_t unseen = UINT32_MAX;
    idsByCode.resize(chunk.dictionary.size(), unseen);
    chunk.forEachCode(begin, rows, [&, idOfCode = idsByCode.data()](std::size_t code, Row /*row*/) {
        if (idOfCode[code] == unseen) {
            idOfCode[code] = idOf(chunk.dictionary[code]);
        }
        *out++ = idOfCode[code];
    });
}

std::vector<ValueNumbering::Ids> ValueNumbering::sortInto(std::span<const ValueNumbering> numberings,
                                                          std::vector<Value>& values) {
    std::vector<Ids> places(numberings.size());
    // Apart, since plain numbers sort much faster than values.
    Entries<double> numbers;
    Entries<Value> others;
    bool anyLongInteger = false;
    for (std::size_t at = 0; at < numberings.size(); ++at) {
        const ValueNumbering& numbering = numberings[at];
        places[at].resize(numbering.m_numbers.size() + numbering.m_texts.size() + numbering.m_longIntegers.size());
        for (const auto& [bits, id] : numbering.m_numbers) {
            numbers.emplace_back(std::bit_cast<double>(bits), &places[at][id]);
        }
        for (const auto& [text, id] : numbering.m_texts) {
            others.emplace_back(text, &places[at][id]);
        }
        for (const auto& [integer, id] : numbering.m_longIntegers) {
            others.emplace_back(integer, &places[at][id]);
            anyLongInteger = true;
        }
    }
    if (anyLongInteger) {
        std::ranges::copy(std::exchange(numbers, {}), std::back_inserter(others));
    }
    placeInOrder(numbers, values);
    placeInOrder(others, values);
    return places;
}

} // namespace ringside
