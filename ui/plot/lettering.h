#pragma once

#include "ui/plot/scene.h"

#include <QFont>

namespace ringside {

inline constexpr int tickTextSize = 11;
inline constexpr int bodyTextSize = 12;

/// Sized in layout units and unhinted, so that text takes the same room on every device.
QFont figureFont(int size, bool bold = false);
/// Rounded up, so that a rectangle of this size holds the text.
QSizeF textSize(const QFont& font, const QString& text);

/// Text from a file, safe to draw and to put in SVG.
QString plainText(std::string_view text);

/// `fraction` 0 gives `from`, and 1 gives `to`.
QColor blend(const QColor& from, const QColor& to, double fraction);
QColor withOpacity(QColor colour, double opacity);
QColor inkOn(const QColor& fill);

// Both darken steadily from 0 to 1, so they read in greyscale and without colour vision.
QColor coolRamp(double fraction);
QColor warmRamp(double fraction);
/// Blue below one half, and red above.
QColor changeRamp(double fraction);

/// Colour-blind-safe. A strategy that we know has the same colour in every figure.
std::map<std::string, QColor> seriesColours(const std::vector<Value>& names);

} // namespace ringside
