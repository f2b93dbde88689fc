#pragma once

#include "core/chart/page_setup.h"
#include "ui/plot/figure.h"

#include <array>

namespace ringside {

inline constexpr double millimetresPerInch = 25.4;
/// Makes the body text 8 points.
inline constexpr double layoutUnitsPerInch = 108;

struct SizePreset {
    const char* name;
    const char* size;
    double textPoints;
};

inline constexpr std::array sizePresets{SizePreset{"one-column", "85mm", 7}, SizePreset{"two-columns", "178mm", 8},
                                        SizePreset{"slide", "13.333x7.5in", 13}};

/// The room that a figure gets, on paper and in its own units.
struct Page {
    QSizeF inches;
    QSizeF layout;

    double textPoints() const;
    /// Empty unless the text is too small to read in print.
    std::string warning() const;
};

/// Throws an Error if no figure could be printed so.
void checkOptions(const PageSetup& options);
/// Panels wrap first, and text shrinks only if they still have no room. GUI thread only.
Page pageFor(const Drawing& figure, const PageSetup& options);

} // namespace ringside
