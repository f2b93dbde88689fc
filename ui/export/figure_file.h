#pragma once

#include "ui/figures/figure.h"

namespace ringside {

/// Where and how large a figure is written. The path's suffix chooses PNG, SVG or PDF.
struct FigureFile {
    std::string path;
    /// "170x90mm", "6x4in" or "1600x900px"; empty for the size that suits the figure.
    std::string size;
    int dpi = 300;

    /// Throws an Error if no figure could be written so.
    void check() const;

    /// How large the figure's text would be printed.
    double textPoints(const Figure& figure) const;

    /// Paints, which only the GUI thread may do, and returns the slow rest: encoding and writing, for any thread.
    /// Either part throws an Error, and a file that exists is replaced whole or not at all.
    std::function<void()> paint(const Figure& figure) const;
};

} // namespace ringside
