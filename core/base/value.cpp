#include "core/base/value.h"

#include <fmt/core.h>

#include <cstring>

namespace ringside {

std::string Value::toString() const {
    if (isLongInteger()) {
        return std::to_string(m_longInteger);
    }
    return isNumber() ? fmt::format("{}", m_number) : m_text;
}

bool Value::operator==(const Value& other) const {
    return isNumber() || other.isNumber() ? exactNumber() == other.exactNumber() : m_text == other.m_text;
}

bool Value::operator<(const Value& other) const {
    if (isNumber() || other.isNumber()) {
        return !other.isNumber() || exactNumber() < other.exactNumber();
    }
    if (isText() && other.isText()) {
        const int order = strverscmp(m_text.c_str(), other.m_text.c_str());
        return order != 0 ? order < 0 : m_text < other.m_text;
    }
    return isText();
}

} // namespace ringside
