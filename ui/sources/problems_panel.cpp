#include "ui/sources/problems_panel.h"

#include "ui/common/icons.h"
#include "ui/common/search.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QInputDialog>
#include <QMainWindow>
#include <QPushButton>
#include <QTreeWidget>

namespace ringside {
namespace {

QIcon iconOf(Message::Severity severity) {
    if (severity == Message::Severity::Error) {
        return iconNamed("problem", QColor(214, 64, 52));
    }
    return severity == Message::Severity::Warning ? iconNamed("caution", QColor(205, 133, 0)) : iconNamed("info");
}

QString remedyTitle(const Override& remedy) {
    const QString value = QString::fromStdString(remedy.value.text());
    if (!remedy.value.known()) {
        return "Name a kernel…";
    }
    if (remedy.name == "decimal") {
        return "Decimal " + value;
    }
    return remedy.name == "format" ? "Read " + value : "Take differences";
}

} // namespace

ProblemsPanel::ProblemsPanel() : QDockWidget("Problems"), m_list(new QTreeWidget) {
    setObjectName("problems");
    setFeatures(DockWidgetClosable);
    m_list->setHeaderLabels({"File", "Line", "Cause", ""});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    m_list->setObjectName("problemList");
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);

    m_list->setFrameShape(QFrame::NoFrame);
    setWidget(withSearch(m_list, "Search the problems"));
    widget()->layout()->setContentsMargins({});
    hide();
}

QWidget* ProblemsPanel::buttonsFor(const Message& problem) {
    Overrides remedies;
    for (const Remedy& remedy : problem.remedies) {
        if (remedy.means == Remedy::Means::Fact && (!remedy.value.empty() || remedy.name == "comm_kernel")) {
            remedies.push_back({"", remedy.name, remedy.value});
        }
    }
    if (remedies.empty()) {
        return nullptr;
    }
    auto* buttons = new QWidget;
    auto* layout = new QHBoxLayout(buttons);
    layout->setContentsMargins(2, 1, 2, 1);
    for (const Override& remedy : remedies) {
        auto* button = new QPushButton(remedyTitle(remedy));
        button->setObjectName(QString::fromStdString(remedy.value.text()));
        layout->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, fact = remedy.forPath(problem.file)] {
            // The ranks of a job all have the same kernels.
            const Override given =
                fact.value.known() ? fact
                                   : Override{"", fact.name,
                                              QInputDialog::getText(this, "Name a kernel",
                                                                    "Part of the name of a kernel that communicates:")
                                                  .toStdString()};
            if (given.value.known()) {
                emit mendRequested(m_sources, {given});
            }
        });
    }
    return buttons;
}

void ProblemsPanel::showProblemsOf(const std::vector<Source>& sources, bool mayOpen) {
    m_sources = sources;
    list(problemsOf(sources), mayOpen);
}

void ProblemsPanel::showFailure(const Message& failure) {
    Messages problems{failure};
    addAll(problems, problemsOf(m_sources));
    list(problems, true);
}

void ProblemsPanel::list(Messages problems, bool mayOpen) {
    std::ranges::stable_sort(problems, std::greater(), &Message::severity);
    m_list->clear();
    for (const Message& problem : problems) {
        const QFileInfo file(QString::fromStdString(problem.file));
        auto* item = new QTreeWidgetItem(m_list, {file.filePath().section('/', -2),
                                                  problem.line > 0 ? QString::number(problem.line) : "",
                                                  QString::fromStdString(problem.text)});
        item->setData(0, Qt::AccessibleDescriptionRole, QString::fromStdString(problem.withPlace()));
        item->setIcon(0, iconOf(problem.severity));
        if (QWidget* buttons = buttonsFor(problem)) {
            m_list->setItemWidget(item, 3, buttons);
        }
        for (const int column : {0, 2}) {
            item->setToolTip(column, plainToolTip(QString::fromStdString(problem.withPlace())));
        }
    }
    for (const int column : {0, 1, 3}) {
        m_list->resizeColumnToContents(column);
    }
    setWindowTitle(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
    // The same problems again, as after a reload, leave the panel as the user left it.
    Names listed;
    std::ranges::transform(problems, std::back_inserter(listed), &Message::withPlace);
    if (std::exchange(m_listed, listed) == listed && !listed.empty()) {
        return;
    }
    const bool serious =
        (mayOpen || isVisible()) && !problems.empty() && problems.front().severity != Message::Severity::Note;
    const bool wasVisible = isVisible();
    setVisible(serious);
    if (auto* host = qobject_cast<QMainWindow*>(parentWidget()); host && serious && !wasVisible) {
        raise();
        host->resizeDocks({this}, {60 + 24 * std::min(static_cast<int>(problems.size()), 3)}, Qt::Vertical);
    }
}

} // namespace ringside
