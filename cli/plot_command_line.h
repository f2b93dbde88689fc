#pragma once

#include "core/formats/open.h"
#include "core/report/figure_options.h"
#include "core/views/views.h"

namespace ringside {

/// The shell command that draws exactly this figure. `overrides` are those that apply to all the sources.
/// Throws an Error if no command could, as for pasted text.
std::string plotCommandLine(const Analysis& analysis, const Zoom& zoom, const std::vector<Source>& sources,
                            const Overrides& overrides, const FigureOptions& options, const std::string& output);

} // namespace ringside
