#pragma once

#include <QWidget>

namespace ringside {

/// The first screen: what can be dropped, and a button for each of the actions.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(const QList<QAction*>& actions);
};

} // namespace ringside
