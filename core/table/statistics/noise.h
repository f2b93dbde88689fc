#pragma once

#include "core/table/statistics/distribution.h"

namespace ringside {

/// How far the true shift from `before` to `after` may fall short of `change`, at 99 % confidence. A change larger than
/// this is more than noise. It assumes no shape of distribution, and needs five samples on each side.
double shiftUncertainty(const Distribution& before, const Distribution& after, double change);

} // namespace ringside
