#include "core/data/value.h"

#include <fmt/core.h>

#include <cstring>

namespace ringside {

std::string Value::toString() const {
    return isNumber() ? fmt::format("{}", m_number) : m_text;
}

bool Value::operator==(const Value& other) const {
    return isNumber() || other.isNumber() ? m_number == other.m_number : m_text == other.m_text;
}

bool Value::operator<(const Value& other) const {
    if (isNumber() || other.isNumber()) {
        return !other.isNumber() || m_number < other.m_number;
    }
    if (isText() && other.isText()) {
        const int order = strverscmp(m_text.c_str(), other.m_text.c_str());
        return order != 0 ? order < 0 : m_text < other.m_text;
    }
    return isText();
}

} // namespace ringside
