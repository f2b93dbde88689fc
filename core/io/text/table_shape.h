#pragma once

#include "core/io/input.h"

#include <array>

namespace ringside {

inline constexpr std::array delimiters{',', ';', '\t', '|'};
inline constexpr std::size_t mostTitleRows = 100;

struct TableShape {
    char delimiter = ',';
    std::size_t headerLine = 0;
    std::size_t width = 0;
};

/// Of a table whose columns we know nothing about. Nothing for prose, logs, and numbers without a header.
std::optional<TableShape> guessShape(const Input& input);

} // namespace ringside
