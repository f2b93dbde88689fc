#include "core/chart/hover_text.h"

#include "core/base/units.h"

namespace ringside {

HoverText& HoverText::add(std::string_view name, const Value& value, std::string_view unit) {
    if (value.known()) {
        m_lines.push_back(printable(name) + '\t' + printable(join({formatCell(value), std::string(unit)}, " ")));
    }
    return *this;
}

} // namespace ringside
