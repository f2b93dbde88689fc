#pragma once

#include "core/formats/open.h"

#include <QDockWidget>

class QTreeWidget;

namespace ringside {

/// What went wrong, or was assumed, in what is selected or was last tried. It shows for anything worse than a note.
class ProblemsPanel : public QDockWidget {
    Q_OBJECT

public:
    ProblemsPanel();

    /// A problem that one setting would mend gets a button for it. Unless it `mayOpen`, a hidden panel stays hidden.
    void showProblemsOf(const std::vector<Source>& sources, bool mayOpen = true);
    /// Above the problems of the sources, until those are shown again.
    void showFailure(const Message& failure);

signals:
    void mendRequested(const std::vector<ringside::Source>& sources, const ringside::Overrides& facts);

private:
    void list(Messages problems, bool mayOpen);
    QWidget* buttonsFor(const Message& problem);

    QTreeWidget* m_list;
    std::vector<Source> m_sources;
    Names m_listed;
};

} // namespace ringside
