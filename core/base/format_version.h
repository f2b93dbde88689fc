#pragma once

#include "core/base/error.h"

namespace ringside {

/// Of run folders, plans and tuning tables.
inline constexpr int runFormatVersion = 1;

/// Throws an Error with both numbers if a later release stored the file.
inline void refuseIfNewer(std::string_view noun, double version, int newestKnown) {
    if (version > newestKnown) {
        throw Error("the {} has format version {}, and this Ringside reads up to version {}", noun, version,
                    newestKnown);
    }
}

} // namespace ringside
