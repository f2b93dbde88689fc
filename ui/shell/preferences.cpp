#include "ui/shell/preferences.h"

#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"
#include "ui/shell/flat_style.h"

#include <QApplication>
#include <QMainWindow>
#include <QStyle>

namespace ringside {
namespace {

/// Qt 6.4 tells of a dark desktop only through the palette that it starts with.
bool isDesktopDark() {
    static const bool isDark = QApplication::palette().window().color().lightness() < 128;
    return isDark;
}

QPalette paletteOf(Theme theme) {
    const ThemeScope scope(theme);
    const Colours& own = colours();
    const QColor window = own.dark ? blend(own.paper, own.ink, 0.045) : own.backdrop;
    QPalette palette(own.dark ? blend(own.paper, own.ink, 0.1) : own.paper, window);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::ToolTipText, QPalette::HighlightedText}) {
        palette.setColor(role, own.ink);
        palette.setColor(QPalette::Disabled, role, own.axis);
    }
    palette.setColor(QPalette::Base, own.paper);
    palette.setColor(QPalette::ToolTipBase, own.paper);
    palette.setColor(QPalette::AlternateBase, own.backdrop);
    palette.setColor(QPalette::Mid, own.skipped);
    palette.setColor(QPalette::Midlight, blend(own.paper, own.ink, 0.13));
    palette.setColor(QPalette::PlaceholderText, blend(own.muted, own.axis, 0.3));
    palette.setColor(QPalette::Link, own.blue);
    palette.setColor(QPalette::Highlight, blend(own.paper, own.blue, own.dark ? 0.28 : 0.16));
    return palette;
}

} // namespace

Preferences::Preferences() {
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        isDesktopDark();
        auto* style = new FlatStyle;
        style->setParent(QCoreApplication::instance());
        QApplication::setStyle(style);
        // The typeface of the figures, at the desktop's size unless that is too small for it.
        QApplication::setFont(
            QFont(figureFont(bodyTextSize).family(), std::max(10, QApplication::font().pointSize() - 1)));
    }
}

void Preferences::addRecentFiles(const QStringList& paths) {
    constexpr qsizetype mostFiles = 8;
    QStringList recent = paths + recentFiles();
    recent.removeDuplicates();
    m_settings.setValue("recent", recent.mid(0, mostFiles));
    emit recentFilesChanged();
}

void Preferences::clearRecentFiles() {
    m_settings.remove("recent");
    emit recentFilesChanged();
}

void Preferences::setAppearance(const QString& appearance) {
    if (appearance != this->appearance()) {
        m_settings.setValue("appearance", appearance);
    }
    const Theme theme = appearance == "dark" || (appearance != "light" && isDesktopDark()) ? Theme::Dark : Theme::Light;
    QApplication::setPalette(paletteOf(theme));
    // A style sheet keeps the palette that it was first applied with.
    for (QWidget* widget : QApplication::allWidgets()) {
        if (const QString sheet = widget->styleSheet(); !sheet.isEmpty()) {
            widget->setStyleSheet({});
            widget->setStyleSheet(sheet);
        }
    }
    emit themeChanged(theme);
}

void Preferences::saveLayout(const QWidget& window, const QMainWindow& docks) {
    m_settings.setValue("geometry", window.saveGeometry());
    m_settings.setValue("docks", docks.saveState());
}

void Preferences::restoreLayout(QWidget& window, QMainWindow& docks) const {
    window.restoreGeometry(m_settings.value("geometry").toByteArray());
    docks.restoreState(m_settings.value("docks").toByteArray());
}

} // namespace ringside
