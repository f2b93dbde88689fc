#pragma once

#include "core/data/column.h"
#include "core/data/strings.h"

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
        if (const std::uint16_t guess = guessFor(bits);
            guess < m_numberBits.size() && m_numberBits[guess] == bits && m_codes.size() < chunkRows) {
            m_codes.push_back(guess);
        } else {
            addUnguessed(number);
        }
    }
    void add(std::string_view text);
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
    void addCoded(Codes& codes, Key key, Cell cell);
    std::uint16_t& guessFor(std::uint64_t bits) {
        constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
        return m_guesses[((bits ^ bits >> 32U) * goldenRatio) >> 57U];
    }
    void addUnguessed(double number);
    void dropDictionary();
    void seal();

    Column m_sealed;
    std::vector<Value> m_dictionary;
    std::unordered_map<std::string, std::uint16_t, TextHash, std::equal_to<>> m_textCodes;
    std::unordered_map<std::uint64_t, std::uint16_t> m_numberCodes;
    /// The code last seen with each cheap hash. It is only a guess, to be checked against the dictionary.
    std::array<std::uint16_t, 128> m_guesses{};
    /// By code, up to the last number. Nothing for a text.
    std::vector<std::optional<std::uint64_t>> m_numberBits;
    std::vector<std::uint16_t> m_codes;
    /// Takes over from the dictionary once numbers prove too varied for it.
    std::vector<double> m_numbers;
};

} // namespace ringside
