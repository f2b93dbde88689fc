#include "ui/workbench/problems_panel.h"

#include "ui/common/widgets.h"

#include <QFileInfo>
#include <QStyle>
#include <QTreeWidget>

namespace ringside {
namespace {

QStyle::StandardPixmap iconOf(Problem::Severity severity) {
    if (severity == Problem::Severity::Error) {
        return QStyle::SP_MessageBoxCritical;
    }
    return severity == Problem::Severity::Warning ? QStyle::SP_MessageBoxWarning : QStyle::SP_MessageBoxInformation;
}

} // namespace

ProblemsPanel::ProblemsPanel() : QDockWidget("Problems"), m_list(new QTreeWidget) {
    setObjectName("problems");
    setFeatures(DockWidgetClosable);
    m_list->setHeaderLabels({"File", "Line", "Cause"});
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);
    m_list->setMaximumHeight(130);
    setWidget(m_list);
    hide();
}

void ProblemsPanel::setProblems(std::vector<Problem> problems) {
    std::ranges::stable_sort(problems, std::greater(), &Problem::severity);
    m_list->clear();
    for (const Problem& problem : problems) {
        const QFileInfo file(QString::fromStdString(problem.file));
        auto* item = new QTreeWidgetItem(m_list, {file.filePath().section('/', -2),
                                                  problem.line > 0 ? QString::number(problem.line) : "",
                                                  QString::fromStdString(problem.cause)});
        item->setIcon(0, style()->standardIcon(iconOf(problem.severity)));
        for (const int column : {0, 2}) {
            item->setToolTip(column, plainToolTip(QString::fromStdString(problem.toString())));
        }
    }
    m_list->resizeColumnToContents(0);
    m_list->resizeColumnToContents(1);
    setWindowTitle(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
    setVisible(!problems.empty() && problems.front().severity != Problem::Severity::Note);
}

} // namespace ringside
