#pragma once

#include <string_view>

// A table keeps the user's own columns, and experiment trackers export a run's whole configuration as such.
namespace ringside {

/// Such as "api_key" or "HF_TOKEN".
bool namesSecret(std::string_view column);
/// Such as an API key, or a command line or an environment that has one.
bool holdsSecret(std::string_view cell);

} // namespace ringside
