#pragma once

#include "core/base/value.h"

#include <cstdint>
#include <string_view>

namespace ringside {

/// Which of '.' and ',' starts the fraction. The other one, spaces and apostrophes may group thousands.
enum class DecimalMark : std::uint8_t { Point, Comma };

/// A number as programs write it, whatever the locale. Unknown if the text is anything else.
double parseNumber(std::string_view text);
/// A number as people write it. Unknown if the text is anything else, wrongly grouped digits included.
double parseNumber(std::string_view text, DecimalMark mark);
/// Unknown unless the text is a whole number that a Value keeps digit for digit.
Value parseLongInteger(std::string_view text);
/// Bytes from "4096", "64KiB" or "1.5 KB". Every multiple is a power of 1024, as in the tools we read.
double parseSize(std::string_view text);
/// As `parseSize`, but where `unit` is a rate, a bare k, M or G is a power of 1,000.
double parseQuantity(std::string_view text, std::string_view unit);
/// Whether the text is a usual way to write that there is no value: "", "N/A", "None", "NaN", "inf"…
bool meansUnknown(std::string_view text);

/// `number` x `factor`, less the rounding error that would turn 1.77 ms into 1770.0000000000002 µs.
double convertUnit(double number, double factor);

} // namespace ringside
