#pragma once

#include "core/base/value.h"

#include <string>

// Numbers as people read them. Each gives "unknown" for an unknown.
namespace ringside {

/// Three significant digits, but every digit before the point: "0.0123", "4.5", "12,345".
std::string formatRounded(double number);
/// Every digit that a reader could use, for hover values: "17.881", "1,048,576".
std::string formatPrecise(double number);
/// As `formatPrecise` for a number, and a text or a long integer as it is. Empty for an unknown.
std::string formatCell(const Value& cell);
/// "512 B", "1.5 KiB", "16 MiB".
std::string formatBytes(double bytes);
/// "850 µs", "1.91 ms", "2.41 s".
std::string formatDuration(double microseconds);
/// With the digits that a zoomed axis needs.
std::string formatDurationPrecisely(double microseconds);
/// "0.4 %", "12 %".
std::string formatPercent(double percent);

} // namespace ringside
