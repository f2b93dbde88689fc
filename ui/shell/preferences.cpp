#include "ui/shell/preferences.h"

#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"

#include <QApplication>
#include <QMainWindow>
#include <QStyle>

namespace ringside {
namespace {

QPalette paletteOf(Theme theme) {
    const ThemeScope scope(theme);
    const Colours& own = colours();
    const QColor window = blend(own.paper, own.ink, 0.06);
    QPalette palette(own.dark ? blend(own.paper, own.ink, 0.13) : window, window);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, own.ink);
        palette.setColor(QPalette::Disabled, role, own.axis);
    }
    palette.setColor(QPalette::Base, own.paper);
    palette.setColor(QPalette::ToolTipBase, own.paper);
    palette.setColor(QPalette::AlternateBase, own.backdrop);
    palette.setColor(QPalette::Mid, own.axis);
    palette.setColor(QPalette::PlaceholderText, own.axis);
    palette.setColor(QPalette::Link, own.blue);
    palette.setColor(QPalette::Highlight, blend(own.paper, own.blue, own.dark ? 0.5 : 0.9));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

} // namespace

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
    // Qt 6.4 tells of a dark desktop only through the palette that it starts with.
    static const bool darkDesktop = QApplication::palette().window().color().lightness() < 128;
    if (appearance != this->appearance()) {
        m_settings.setValue("appearance", appearance);
    }
    const Theme theme = appearance == "dark" || (appearance != "light" && darkDesktop) ? Theme::Dark : Theme::Light;
    if (QApplication::style()->name() != "fusion") {
        QApplication::setStyle("fusion");
    }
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

void Preferences::saveLayout(const QMainWindow& window) {
    m_settings.setValue("geometry", window.saveGeometry());
    m_settings.setValue("docks", window.saveState());
}

void Preferences::restoreLayout(QMainWindow& window) const {
    window.restoreGeometry(m_settings.value("geometry").toByteArray());
    window.restoreState(m_settings.value("docks").toByteArray());
}

} // namespace ringside
