#pragma once

#include "core/base/strings.h"
#include "core/base/value.h"

namespace ringside {

/// Builds a mark's hover text, leaving out what is unknown.
class HoverText {
public:
    explicit HoverText(std::string_view heading) : m_lines{printable(heading)} {}

    HoverText& add(std::string_view name, const Value& value, std::string_view unit = {});
    const Names& lines() const { return m_lines; }

private:
    Names m_lines;
};

} // namespace ringside
