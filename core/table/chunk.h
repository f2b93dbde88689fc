#pragma once

#include "core/base/value.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace ringside {

/// The storage of consecutive cells of a column, in the smallest form that holds them exactly.
struct Chunk {
    enum class Form : std::uint8_t { Constant, ByteCodes, WordCodes, Whole, Real, Derived };
    static constexpr std::uint32_t unknownWhole = UINT32_MAX;
    static constexpr std::size_t mostByteCodes = 256;
    static constexpr std::size_t mostCodes = 65536;

    Form form = Form::Constant;
    std::size_t size = 0;
    /// Texts and long integers are always kept here.
    std::vector<Value> dictionary;
    std::vector<std::uint8_t> byteCodes;
    std::vector<std::uint16_t> wordCodes;
    std::vector<std::uint32_t> wholes;
    std::vector<double> reals;
    std::function<double(std::size_t)> derive;

    /// In four bytes each where they are all whole. They must be finite or unknown.
    static Chunk ofNumbers(std::vector<double> numbers);
    /// In one byte each, or in none, where the dictionary is short enough. It has at most `mostCodes` values.
    template <typename Code>
    static Chunk ofCodes(std::vector<Value> dictionary, const std::vector<Code>& codes) {
        Chunk chunk;
        chunk.size = codes.size();
        chunk.dictionary = std::move(dictionary);
        if (chunk.dictionary.size() > mostByteCodes) {
            chunk.form = Form::WordCodes;
            chunk.wordCodes.assign(codes.begin(), codes.end());
        } else if (chunk.dictionary.size() > 1) {
            chunk.form = Form::ByteCodes;
            chunk.byteCodes.assign(codes.begin(), codes.end());
        }
        return chunk;
    }

    /// As `number` does, for consecutive cells.
    void readNumbers(std::size_t first, std::span<double> into) const;

    bool isCoded() const { return !dictionary.empty(); }

    /// The cell's place in the dictionary. For coded chunks only.
    std::size_t code(std::size_t index) const {
        if (form == Form::Constant) {
            return 0;
        }
        return form == Form::ByteCodes ? byteCodes[index] : wordCodes[index];
    }

    /// Calls `visit(code, row)`, with the form settled outside the loop. `begin` is the row of the first cell.
    template <typename Visit>
    void forEachCode(std::size_t begin, std::span<const std::uint32_t> rows, Visit visit) const {
        const auto over = [&](const auto* codes) {
            for (const std::uint32_t row : rows) {
                visit(codes[row - begin], row);
            }
        };
        if (form == Form::ByteCodes) {
            over(byteCodes.data());
        } else if (form == Form::WordCodes) {
            over(wordCodes.data());
        } else {
            for (const std::uint32_t row : rows) {
                visit(0, row);
            }
        }
    }

    Value at(std::size_t index) const { return isCoded() ? dictionary[code(index)] : Value(number(index)); }

    double number(std::size_t index) const {
        switch (form) {
        case Form::Whole:
            return wholes[index] == unknownWhole ? unknown : wholes[index];
        case Form::Real:
            return reals[index];
        case Form::Derived:
            return Value(derive(index)).number();
        default:
            return dictionary[code(index)].number();
        }
    }
};

} // namespace ringside
