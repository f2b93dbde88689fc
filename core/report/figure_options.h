#pragma once

#include "core/base/strings.h"
#include "core/base/value.h"
#include "core/chart/style.h"

namespace ringside {

/// How a figure is printed, as the flags of `ringside plot` and the export dialog give it.
struct FigureOptions {
    static constexpr int usualDpi = 300;

    /// "170x90mm", a width such as "85mm", or a preset; empty for the size that suits the figure.
    std::string size;
    int dpi = usualDpi;
    /// Of the body text. Unknown for what suits the size.
    double textPoints = unknown;
    /// Each is in place of the view's own, unless it is empty.
    std::string title;
    std::string xLabel;
    std::string yLabel;
    /// Some of `hideableParts`.
    Names hidden;
    Style style;
};

inline const Names hideableParts{"title", "caption", "finding", "legend", "table", "notes"};

} // namespace ringside
