#pragma once

#include "core/report/figure_options.h"
#include "core/views/views.h"
#include "ui/plot/scene.h"

namespace ringside {

/// In the theme for print, with the user's title and labels, and without what they hid. Any thread may call it.
Scene printedScene(const Analysis& analysis, const FigureOptions& options);

} // namespace ringside
