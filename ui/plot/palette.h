#pragma once

#include "core/chart/chart.h"
#include "ui/plot/theme.h"

#include <QColor>

namespace ringside {

/// `fraction` 0 gives `from`, and 1 gives `to`.
QColor blend(const QColor& from, const QColor& to, double fraction);
QColor withOpacity(QColor colour, double opacity);
QColor inkOn(const QColor& fill);

/// In the theme and with the series of the innermost ThemeScope. Invalid for a paint that does not show.
QColor colourOf(Paint paint);

struct NamedColour {
    QRgb rgb;
    const char* name;
};

/// One of `paletteNames`, or the usual one for any other name.
std::span<const NamedColour> paletteNamed(std::string_view name);

/// One for each of the chart's series, and safe for the colour-blind unless the style says otherwise. A strategy that
/// we know has the same colour in every figure.
std::vector<QColor> seriesColours(const Chart& chart, Theme theme);

} // namespace ringside
