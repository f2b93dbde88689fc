#pragma once

#include "core/views/view.h"

class QColor;
class QMenu;

namespace ringside {

class Explorer;

// A series is meant by its name in the data. It is hidden on one page, and has its looks in all figures.

void setSeriesShown(Explorer& explorer, const View& view, const std::string& series, bool isShown);
/// Hides all of `others` but the series. If it is alone already, shows them all again.
void isolateSeries(Explorer& explorer, const View& view, const std::string& series, const Names& others);
/// An empty name takes back the user's own.
void renameSeries(Explorer& explorer, const std::string& series, const std::string& name);

/// The colours of the palette, any other, and the usual one.
void offerColours(QMenu& menu, Explorer& explorer, const std::string& series, const QColor& current);
void offerMarkers(QMenu& menu, Explorer& explorer, const std::string& series);

} // namespace ringside
