#pragma once

#include "core/views/views.h"

namespace ringside {

/// Lays out an analysis, with its title, finding and notes, and the user's edits. Any thread may call it.
/// A note for which `wording` gives nothing is left out.
Chart chartOf(const Analysis& analysis, const Edits& edits, Wording wording);

/// For a file: with the edits of its spec, and without remedies or the legend's entries for hidden series.
Chart printedChart(const Analysis& analysis);

} // namespace ringside
