#pragma once

#include "core/chart/chart.h"

namespace ringside {

/// Whether a mark of this paint belongs to the series of that one. A series keeps its marks in all their tints.
bool isOfSeries(Paint paint, Paint series);

/// Calls `visit` with every paint of the panel's marks, and with the glyph of those that are dots.
void forEachPaint(Panel& panel, const std::function<void(Paint&, Glyph*)>& visit);
/// The same for all panels, and for the legend.
void forEachPaint(Chart& chart, const std::function<void(Paint&, Glyph*)>& visit);

void eraseSeries(Panel& panel, Paint series);

/// Lists the chart's series in this order, which has them all, and repaints its marks to match.
void renumberSeries(Chart& chart, const std::vector<Value>& order);

/// The order, with each of the `shown` series that stands beyond the palette moved to the place of one that is not
/// shown. A folder may hold a hundred series, and a figure of three of them must still tell those apart.
std::vector<Value> withShownSeriesFirst(std::vector<Value> order, const std::vector<ShownSeries>& shown);

/// Fills in `shownSeries`, and the `series` of the legend's entries.
void findSeries(Chart& chart);

} // namespace ringside
