#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

namespace ringside {

/// NaN, so that whatever is computed from an unknown is unknown too.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

inline bool isKnown(double number) {
    return !std::isnan(number);
}

inline double knownOr(double number, double fallback) {
    return isKnown(number) ? number : fallback;
}

/// Producers write 0 or -1 for what they do not know.
inline double positiveOrUnknown(double number) {
    return number > 0 ? number : unknown;
}

/// One cell: a number, a text, or unknown. Empty text and non-finite numbers are unknown.
class Value {
public:
    /// From here on a whole number is kept digit for digit, since a double would round epoch nanoseconds to 256 ns.
    static constexpr double leastLongInteger = 1e15;

    Value() = default;
    Value(double number) : m_number(std::isfinite(number) ? number : unknown) {}
    template <std::integral Integer>
    Value(Integer number) : m_number(static_cast<double>(number)) {
        if (std::abs(m_number) >= leastLongInteger && std::in_range<std::int64_t>(+number)) {
            m_longInteger = static_cast<std::int64_t>(number);
        }
    }
    Value(bool flag) : m_text(flag ? "true" : "false") {}
    Value(std::string text) : m_text(std::move(text)) {}
    Value(std::string_view text) : m_text(text) {}
    Value(const char* text) : m_text(text) {}

    bool isNumber() const { return isKnown(m_number); }
    bool isText() const { return !m_text.empty(); }
    bool known() const { return isNumber() || isText(); }

    bool isLongInteger() const { return m_longInteger != 0; }
    /// The nearest double, if it is a long integer.
    double number() const { return m_number; }
    /// Wide enough for any number.
    long double exactNumber() const { return isLongInteger() ? static_cast<long double>(m_longInteger) : m_number; }
    const std::string& text() const { return m_text; }
    /// A number in full precision, the text, or nothing.
    std::string toString() const;

    bool operator==(const Value& other) const;
    /// Numbers, then texts in natural order, then unknown.
    bool operator<(const Value& other) const;

private:
    double m_number = unknown;
    /// 0 unless the number is one.
    std::int64_t m_longInteger = 0;
    std::string m_text;
};

} // namespace ringside
