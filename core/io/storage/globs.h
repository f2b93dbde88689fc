#pragma once

#include "core/base/strings.h"

#include <stop_token>

namespace ringside {

inline bool isGlob(std::string_view path) {
    return path.find_first_of("*?[") != std::string_view::npos;
}

/// The paths that match, in natural order. `**` stands for any run of folders, and follows no links.
Names expandGlob(const std::string& pattern, const std::stop_token& stop);

} // namespace ringside
