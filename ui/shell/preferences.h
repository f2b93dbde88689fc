#pragma once

#include "ui/plot/theme.h"

#include <QObject>
#include <QSettings>

class QMainWindow;

namespace ringside {

/// What is remembered from one start to the next, in the user's configuration folder.
class Preferences : public QObject {
    Q_OBJECT

public:
    /// Sets the style and the font of the application, so it comes before any widget.
    Preferences();

    /// Newest first.
    QStringList recentFiles() const { return m_settings.value("recent").toStringList(); }
    void addRecentFiles(const QStringList& paths);
    void clearRecentFiles();

    /// "system", "light" or "dark".
    QString appearance() const { return m_settings.value("appearance", "system").toString(); }
    /// Sets the application's palette too.
    void setAppearance(const QString& appearance);

    bool reloadsChanges() const { return m_settings.value("reload", true).toBool(); }
    void setReloadsChanges(bool reload) { m_settings.setValue("reload", reload); }

    void saveLayout(const QWidget& window, const QMainWindow& docks);
    void restoreLayout(QWidget& window, QMainWindow& docks) const;

signals:
    void recentFilesChanged();
    void themeChanged(ringside::Theme theme);

private:
    QSettings m_settings{"ringside", "ringside"};
};

} // namespace ringside
