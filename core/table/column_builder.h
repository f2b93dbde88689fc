#pragma once

#include "core/base/strings.h"
#include "core/table/column.h"

#include <array>
#include <bit>
#include <unordered_map>

namespace ringside {

/// Collects cells and packs them, a chunk at a time, into the smallest form that holds them.
class ColumnBuilder {
public:
    void add(double number) {
        // Most cells repeat one that came shortly before. Here the processor predicts that for each column apart.
        const auto bits = std::bit_cast<std::uint64_t>(number);
        if (const std::size_t slot = slotOf(bits);
            m_guessedBits[slot] == bits && m_guessedNumbers[slot] > 0 && hasRoom()) {
            m_codes.push_back(static_cast<std::uint16_t>(m_guessedNumbers[slot] - 1));
        } else {
            addUnguessed(number);
        }
    }
    void add(std::string_view text) { text.empty() ? add(unknown) : addText(text); }
    void add(const Value& value);
    void add(const std::string& text) { add(std::string_view(text)); }
    void add(const char* text) { add(std::string_view(text)); }
    template <std::integral Integer>
    void add(Integer number) {
        add(Value(number));
    }

    Column finish();

private:
    /// Few enough that 16-bit codes always suffice.
    static constexpr std::size_t chunkRows = 65536;

    template <typename Codes, typename Key, typename Cell>
    void addCoded(Codes& codes, const Key& key, const Cell& cell);
    static std::size_t slotOf(std::uint64_t bits) {
        constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
        return ((bits ^ bits >> 32U) * goldenRatio) >> 57U;
    }
    bool hasRoom() const { return m_codes.size() < chunkRows; }
    void addUnguessed(double number);
    void addText(std::string_view text);
    void addUnguessed(std::string_view text, std::size_t slot);
    void dropDictionary();
    void seal();

    Column m_sealed;
    std::vector<Value> m_dictionary;
    std::unordered_map<std::string, std::uint16_t, TextHash, std::equal_to<>> m_textCodes;
    std::unordered_map<std::uint64_t, std::uint16_t> m_numberCodes;
    /// The number last seen with each cheap hash, and one more than its code. 0 where there is none.
    std::array<std::uint64_t, 128> m_guessedBits{};
    std::array<std::uint16_t, 128> m_guessedNumbers{};
    /// The code of the text last seen with each, to be checked against the dictionary.
    std::array<std::uint16_t, 128> m_guessedTexts{};
    std::vector<std::uint16_t> m_codes;
    /// Takes over from the dictionary once numbers prove too varied for it.
    std::vector<double> m_numbers;
};

} // namespace ringside
