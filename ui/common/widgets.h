#pragma once

#include <QLabel>

#include <functional>

class QFileDialog;
class QLayout;
class QMenu;
class QPushButton;
class QToolButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace ringside {

/// For items that matter less, which cannot follow the palette. It reads well in both themes.
inline constexpr QColor quietInk(120, 129, 141);

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& text = {});
QLabel* headingLabel(const QString& text);
/// In the colour of what matters less.
QLabel* mutedLabel(const QString& text = {});
/// A small heading over a part of a panel.
QLabel* sectionLabel(const QString& text);

QLayout* rowOf(std::initializer_list<QWidget*> widgets);
/// A line across, between two parts of a page.
QWidget* hairline();

/// `icon` is a name that `iconNamed` takes, or null.
QPushButton* pushButton(const char* name, const QString& text, const char* icon = nullptr);
/// The one that a page leads up to.
QPushButton* mainButton(const char* name, const QString& text, const char* icon);
/// It shows only its icon, and the text as its tool tip.
QToolButton* iconButton(const char* name, const QString& text, const char* icon);
/// Gives the button a menu that is filled anew each time it opens.
void setLiveMenu(QPushButton& button, const std::function<void(QMenu&)>& fill);
/// A heading that shows and hides the content under it, which starts hidden.
QWidget* fold(const char* name, const QString& text, QWidget* content);
/// It has no frame, and scrolls only up and down.
QWidget* scrolling(QWidget* content);

/// With no frame and no headings, on the background of its panel. A second column holds counts.
QTreeWidget* plainTree(const char* name);
void makePlain(QTreeWidget& tree, const char* name);
/// The item shows the short name. Its tool tip and a search have the whole one.
void setNames(QTreeWidgetItem& item, const QString& shortName, const QString& wholeName);
/// Muted, at its right edge.
void setRemark(QTreeWidgetItem& item, const QString& remark);

/// A tool tip that shows the text as it is.
QString plainToolTip(const QString& text);
/// For a menu, tab or button, which would take an ampersand for the mark of a key.
QString menuText(const std::string& text);

/// For one file that exists. It is already open, and deletes itself.
QFileDialog* openDialog(QWidget* parent, const QString& title, const QString& filters);
/// It is already open, and deletes itself. A name that is typed without a suffix gets that of the chosen filter.
QFileDialog* saveDialog(QWidget* parent, const QString& title, const QString& filters, const QString& proposed);

} // namespace ringside
