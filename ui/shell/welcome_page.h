#pragma once

#include <QWidget>

namespace ringside {

/// The first screen: what can be dropped, and a button for each of the actions.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(const QList<QAction*>& actions);

    /// An action for each, which has its path as its text.
    void setRecentFiles(const QList<QAction*>& files);

private:
    QWidget* m_recent;
};

} // namespace ringside
