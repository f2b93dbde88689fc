#pragma once

#include "core/views/subject.h"
#include "core/views/sweep/tuning/targets.h"

namespace ringside {

/// Clears `eligible` for the rows of a pooled sweep that a runtime must not be told to use, however fast they are, and
/// returns a note for each reason.
Names excludeUnsafeRows(const Subject& subject, const TuningTarget& target, bool deterministic,
                        std::vector<bool>& eligible);

} // namespace ringside
