#pragma once

#include <QLabel>

namespace ringside {

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& text = {});
QLabel* headingLabel(const QString& text);

/// A tool tip that shows the text as it is.
QString plainToolTip(const QString& text);

} // namespace ringside
