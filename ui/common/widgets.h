#pragma once

#include <QLabel>

class QFileDialog;

namespace ringside {

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& text = {});
QLabel* headingLabel(const QString& text);

/// A tool tip that shows the text as it is.
QString plainToolTip(const QString& text);
/// For a menu, tab or button, which would take an ampersand for the mark of a key.
QString menuText(const std::string& text);

/// It is already open, and deletes itself. A name that is typed without a suffix gets that of the chosen filter.
QFileDialog* saveDialog(QWidget* parent, const QString& title, const QString& filters, const QString& proposed);

} // namespace ringside
