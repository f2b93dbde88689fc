#pragma once

#include <map>
#include <string>

namespace ringside {

/// Environment variables, by name.
using Variables = std::map<std::string, std::string>;

} // namespace ringside
