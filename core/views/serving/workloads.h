#pragma once

#include "core/table/table.h"

namespace ringside {

/// Each run's model and token lengths, in words. Where the lengths that were asked for are unknown, runs whose measured
/// ones lie far apart get different names.
Column workloadsOf(const Table& serving);

} // namespace ringside
