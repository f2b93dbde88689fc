#pragma once

#include "core/chart/page_setup.h"
#include "core/formats/open.h"
#include "core/views/views.h"

namespace ringside {

/// The shell command that draws exactly this chart of the analysis. `overrides` are those that apply to all the
/// sources. Throws an Error if no command could, as for pasted text.
std::string plotCommandLine(const Analysis& analysis, const Chart& chart, const std::vector<Source>& sources,
                            const Overrides& overrides, const PageSetup& page, const std::string& output);

/// The one that draws a board of a saved workspace.
std::string boardCommandLine(const std::string& workspace, const std::string& board, const PageSetup& page,
                             const std::string& output);

} // namespace ringside
