#pragma once

#include "core/base/value.h"

namespace ringside {

/// Of "ns", "us", "ms", "s" or "sec"; unknown for anything else.
inline double microsecondsPer(std::string_view unit) {
    if (unit == "ns") {
        return 1e-3;
    }
    if (unit == "us") {
        return 1;
    }
    if (unit == "ms") {
        return 1e3;
    }
    return unit == "s" || unit == "sec" ? 1e6 : unknown;
}

} // namespace ringside
