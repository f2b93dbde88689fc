#pragma once

#include "core/chart/chart.h"

#include <QFont>
#include <QSizeF>
#include <QStringList>

namespace ringside {

inline constexpr int tickTextSize = 11;
inline constexpr int bodyTextSize = 12;

/// Sized in layout units and unhinted, so that text takes the same room on every device.
QFont figureFont(int size, bool bold = false);
/// Rounded up, so that a rectangle of this size holds the text.
QSizeF textSize(const QFont& font, const QString& text);
/// Cut to the width. The words that all of them share go first, so that what tells them apart stays.
QStringList elidedApart(const QFont& font, QStringList texts, double width);
/// Lines of at most that width, which joined give the text again. None ends between a number and its unit.
QStringList wrappedLines(const QFont& font, const QString& text, double width);

/// Text from a file, safe to draw and to put in SVG.
QString plainText(std::string_view text);
/// The same, with its line breaks kept.
QString plainLines(std::string_view text);

} // namespace ringside
