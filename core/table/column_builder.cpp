#include "core/table/column_builder.h"

#include "core/table/chunk.h"

namespace ringside {

template <typename Codes, typename Key, typename Cell>
void ColumnBuilder::addCoded(Codes& codes, const Key& key, const Cell& cell) {
    auto found = codes.find(key);
    if (found == codes.end()) {
        found = codes.emplace(key, static_cast<std::uint16_t>(m_dictionary.size())).first;
        m_dictionary.emplace_back(cell);
    }
    m_codes.push_back(found->second);
}

void ColumnBuilder::addUnguessed(double number) {
    if (m_codes.size() + m_numbers.size() == chunkRows) {
        seal();
    }
    // One bit pattern for every unknown, and one for both zeros.
    number = std::isfinite(number) ? number + 0.0 : unknown;
    if (!m_numbers.empty()) {
        m_numbers.push_back(number);
        return;
    }
    const auto bits = std::bit_cast<std::uint64_t>(number);
    addCoded(m_numberCodes, bits, number);
    m_guessedBits[slotOf(bits)] = bits;
    m_guessedNumbers[slotOf(bits)] = static_cast<std::uint16_t>(m_codes.back() + 1);
    if (m_dictionary.size() > Chunk::mostByteCodes && m_textCodes.empty()) {
        dropDictionary();
    }
}

void ColumnBuilder::addText(std::string_view text) {
    const std::size_t slot =
        slotOf(text.size() << 16U | static_cast<std::uint64_t>(static_cast<unsigned char>(text.front())) << 8U |
               static_cast<unsigned char>(text.back()));
    if (const std::uint16_t guess = m_guessedTexts[slot];
        guess < m_dictionary.size() && isSameText(m_dictionary[guess].text(), text) && hasRoom()) {
        m_codes.push_back(guess);
    } else {
        addUnguessed(text, slot);
    }
}

// Inlined, it would make every call of `addText` save all the registers that it needs.
[[gnu::noinline]] void ColumnBuilder::addUnguessed(std::string_view text, std::size_t slot) {
    if (!hasRoom() || !m_numbers.empty()) {
        seal();
    }
    addCoded(m_textCodes, text, text);
    m_guessedTexts[slot] = m_codes.back();
}

void ColumnBuilder::add(const Value& value) {
    if (value.isText()) {
        add(value.text());
    } else if (value.isLongInteger()) {
        if (!hasRoom() || !m_numbers.empty()) {
            seal();
        }
        // No text starts with a null, so these keys are apart from those of texts.
        addCoded(m_textCodes, std::string(1, '\0').append(value.toString()), value);
    } else {
        add(value.number());
    }
}

void ColumnBuilder::dropDictionary() {
    for (const std::uint16_t code : m_codes) {
        m_numbers.push_back(m_dictionary[code].number());
    }
    m_codes.clear();
    m_guessedNumbers = {};
}

void ColumnBuilder::seal() {
    m_sealed.append(Column(std::make_shared<Chunk>(m_numbers.empty() ? Chunk::ofCodes(m_dictionary, m_codes)
                                                                     : Chunk::ofNumbers(m_numbers))));
    m_dictionary.clear();
    m_textCodes.clear();
    m_numberCodes.clear();
    m_guessedNumbers = {};
    m_codes.clear();
    m_numbers.clear();
}

Column ColumnBuilder::finish() {
    seal();
    Column column = std::move(m_sealed);
    *this = {};
    return column;
}

} // namespace ringside
