#pragma once

#include "core/base/strings.h"

#include <QRectF>

#include <vector>

class QPainter;

namespace ringside {

/// Headings, then rows.
using Inset = std::vector<Names>;

double insetHeight(const Inset& inset);
/// Paints at the bottom of the page, and takes that room from it.
void paintInset(QPainter& painter, const Inset& inset, QRectF& page);

} // namespace ringside
