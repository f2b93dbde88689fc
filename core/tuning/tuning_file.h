#pragma once

#include "core/base/message.h"
#include "core/views/sweep/tuning/targets.h"
#include "core/views/view.h"

namespace ringside {

/// A table that a runtime can use.
struct TuningFile {
    std::string text;
    /// Its regret, and what it lacks.
    Messages notes;
};

/// Of every slice of the `tuning` view, in the format that the spec's option names. Throws an Error if the sweeps mix
/// what the format cannot tell apart, or have a winner that it cannot name.
TuningFile tuningFileOf(const Datasets& datasets, ViewSpec spec);

/// What a format's writer gets.
struct Tuned {
    /// The view's rows that have a strategy.
    Table points;
    Subject sweep;
    ViewSpec spec;
};

// A file each.
TuningFile writeTrtllmTable(const Tuned& tuned);
TuningFile writeNcclTunerConfig(const Tuned& tuned);
TuningFile writeSizeRanges(const Tuned& tuned);

} // namespace ringside
