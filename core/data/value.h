#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <string>
#include <string_view>

namespace ringside {

/// NaN, so that whatever is computed from an unknown is unknown too.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

inline bool isKnown(double number) {
    return !std::isnan(number);
}

inline double knownOr(double number, double fallback) {
    return isKnown(number) ? number : fallback;
}

/// One cell: a number, a text, or unknown. Empty text and non-finite numbers are unknown.
class Value {
public:
    Value() = default;
    Value(double number) : m_number(std::isfinite(number) ? number : unknown) {}
    template <std::integral Integer>
    Value(Integer number) : m_number(static_cast<double>(number)) {}
    Value(bool flag) : m_text(flag ? "true" : "false") {}
    Value(std::string text) : m_text(std::move(text)) {}
    Value(std::string_view text) : m_text(text) {}
    Value(const char* text) : m_text(text) {}

    bool isNumber() const { return isKnown(m_number); }
    bool isText() const { return !m_text.empty(); }
    bool known() const { return isNumber() || isText(); }

    double number() const { return m_number; }
    const std::string& text() const { return m_text; }
    /// A number in full precision, the text, or nothing.
    std::string toString() const;

    bool operator==(const Value& other) const;
    /// Numbers, then texts in natural order, then unknown.
    bool operator<(const Value& other) const;

private:
    double m_number = unknown;
    std::string m_text;
};

} // namespace ringside
