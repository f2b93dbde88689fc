#pragma once

#include "core/data/value.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace ringside {

/// The storage of consecutive cells of a column, in the smallest form that holds them exactly.
struct Chunk {
    enum class Form : std::uint8_t { Constant, ByteCodes, WordCodes, Whole, Real, Derived };
    static constexpr std::uint32_t unknownWhole = UINT32_MAX;

    Form form = Form::Constant;
    std::size_t size = 0;
    std::vector<Value> dictionary;
    std::vector<std::uint8_t> byteCodes;
    std::vector<std::uint16_t> wordCodes;
    std::vector<std::uint32_t> wholes;
    std::vector<double> reals;
    std::function<double(std::size_t)> derive;

    bool isCoded() const { return !dictionary.empty(); }

    /// The cell's place in the dictionary. For coded chunks only.
    std::size_t code(std::size_t index) const {
        if (form == Form::Constant) {
            return 0;
        }
        return form == Form::ByteCodes ? byteCodes[index] : wordCodes[index];
    }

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
