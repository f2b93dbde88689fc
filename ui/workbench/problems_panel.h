#pragma once

#include "core/data/problems.h"

#include <QDockWidget>

class QTreeWidget;

namespace ringside {

/// What went wrong, or was assumed, in what is selected or was last tried. It shows for anything worse than a note.
class ProblemsPanel : public QDockWidget {
public:
    ProblemsPanel();

    void setProblems(std::vector<Problem> problems);

private:
    QTreeWidget* m_list;
};

} // namespace ringside
