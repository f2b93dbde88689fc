#pragma once

#include "core/data/column.h"

#include <array>
#include <unordered_map>

namespace ringside {

/// Collects cells and packs them, a chunk at a time, into the smallest form that holds them.
class ColumnBuilder {
public:
    void add(double number);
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
    struct TextHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
    };

    template <typename Codes, typename Key, typename Cell>
    void addCoded(Codes& codes, Key key, Cell cell);
    std::uint16_t& guessFor(std::uint64_t bits);
    void dropDictionary();
    void seal();

    Column m_sealed;
    std::vector<Value> m_dictionary;
    std::unordered_map<std::string, std::uint16_t, TextHash, std::equal_to<>> m_textCodes;
    std::unordered_map<std::uint64_t, std::uint16_t> m_numberCodes;
    /// The code last seen with each cheap hash. It is only a guess, to be checked against the dictionary.
    std::array<std::uint16_t, 128> m_guesses{};
    std::vector<std::uint16_t> m_codes;
    /// Takes over from the dictionary once numbers prove too varied for it.
    std::vector<double> m_numbers;
};

} // namespace ringside
