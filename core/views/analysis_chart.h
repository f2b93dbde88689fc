#pragma once

#include "core/views/views.h"

namespace ringside {

/// Lays out an analysis, with its title, finding and notes. Any thread may call it.
Chart chartOf(const Analysis& analysis, Wording wording);

} // namespace ringside
