#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ringside {
namespace {

std::string withDigits(double number, int significant) {
    if (!std::isfinite(number)) {
        return "unknown";
    }
    if (number == 0) {
        return "0";
    }
    const int decimals = std::max(0, significant - 1 - static_cast<int>(std::floor(std::log10(std::abs(number)))));
    if (decimals > 12 || std::abs(number) >= 1e18) {
        return fmt::format("{:.{}g}", number, significant);
    }
    std::string text = fmt::format("{:.{}f}", std::abs(number), decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) {
            text.pop_back();
        }
    }
    for (std::size_t at = std::min(text.find('.'), text.size()); at > 3; at -= 3) {
        text.insert(at - 3, 1, ',');
    }
    return number < 0 ? "\u2212" + text : text;
}

template <std::size_t Count>
std::string inLargestUnit(double number, double step, const std::array<const char*, Count>& units) {
    std::size_t unit = 0;
    for (; unit + 1 < Count && std::abs(number) >= step - 0.5; ++unit) {
        number /= step;
    }
    return isKnown(number) ? formatRounded(number) + " " + units[unit] : "unknown";
}

} // namespace

std::string formatRounded(double number) {
    return withDigits(number, 3);
}

std::string formatPrecise(double number) {
    return withDigits(number, 6);
}

std::string formatCell(const Value& cell) {
    return cell.isNumber() && !cell.isLongInteger() ? formatPrecise(cell.number()) : cell.toString();
}

std::string formatBytes(double bytes) {
    return inLargestUnit(bytes, 1024, std::array{"B", "KiB", "MiB", "GiB", "TiB"});
}

std::string formatDuration(double microseconds) {
    return inLargestUnit(microseconds, 1000, std::array{"µs", "ms", "s"});
}

std::string formatDurationPrecisely(double microseconds) {
    if (microseconds == 0) {
        return "0";
    }
    if (microseconds >= 1e6) {
        return withDigits(microseconds / 1e6, 10) + " s";
    }
    return microseconds >= 1e3 ? withDigits(microseconds / 1e3, 10) + " ms" : withDigits(microseconds, 10) + " µs";
}

std::string formatPercent(double percent) {
    return isKnown(percent)
               ? withDigits(std::abs(percent) < 10 ? std::round(percent * 10) / 10 : percent, 2) + "\u00a0%"
               : "unknown";
}

} // namespace ringside
