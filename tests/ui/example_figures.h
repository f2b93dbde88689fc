#pragma once

#include "core/views/views.h"
#include "ui/plot/figure.h"

namespace ringside {

/// The key of every view that has a figure, such as "sweep/heatmap".
Names figureViews();

/// A view of the bundled examples. A comparison gets a baseline that is made from them.
Figure exampleFigure(const std::string& view, std::optional<Kind> kind = {});
Figure exampleFigureOfKey(const std::string& key);

} // namespace ringside
