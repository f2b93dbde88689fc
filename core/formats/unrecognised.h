#pragma once

#include "core/io/input.h"

namespace ringside {

/// Why a file that no reader recognised cannot be opened.
std::string explainUnrecognised(const Input& input);

/// Whether it takes the place of a result file, so that even in a folder the user is told.
bool standsInForData(const Input& input);

} // namespace ringside
