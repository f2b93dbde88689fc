#pragma once

#include "core/formats/open.h"
#include "core/workspace/exploration.h"
#include "ui/plot/drawing.h"

namespace ringside {

/// The page in front as it is to be printed, and what it was made from.
struct FigureInView {
    /// With the edits and zooms of the exploration as they are now. Throws an Error if it cannot be drawn.
    std::unique_ptr<Drawing> printed(const Exploration& state) const;
    /// The `ringside plot` line that draws the same. Throws an Error if none could.
    std::string command(const Exploration& state, const PageSetup& page) const;
    /// For a file, without a suffix.
    std::string name() const;

    /// That of its view or board.
    std::string key;
    std::vector<std::pair<View, std::shared_ptr<const Analysis>>> panes;
    std::vector<Source> sources;
    /// Those that apply to all sources.
    Overrides overrides;
    /// The path of a saved workspace that would draw the same at this page setup. Empty if there is none.
    std::function<std::string(const PageSetup&)> savedAs;
};

} // namespace ringside
