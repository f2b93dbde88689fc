#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace ringside {

/// Lists every command with its keys. Typing narrows the list, and Enter runs the one that is marked.
class CommandPalette : public QDialog {
public:
    CommandPalette(const QList<QAction*>& commands, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void narrow(const QString& typed);
    void run();

    QList<QAction*> m_commands;
    QTreeWidget* m_list;
};

} // namespace ringside
