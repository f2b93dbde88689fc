#include "ui/shell/welcome_page.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace ringside {

WelcomePage::WelcomePage(const QList<QAction*>& actions) : m_recent(new QWidget) {
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (const QAction* action : actions) {
        auto* button = new QPushButton(action->icon(), action->text());
        button->setObjectName(action->objectName());
        button->setMinimumSize(140, 36);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    auto* target = new QFrame;
    target->setObjectName("dropTarget");
    target->setStyleSheet(
        "#dropTarget { background: palette(base); border: 1px dashed palette(mid); border-radius: 12px; }");
    auto* content = new QVBoxLayout(target);
    content->setSpacing(16);
    content->addStretch();
    auto* sign = new QLabel;
    sign->setPixmap(iconNamed("folder", QColor(0, 130, 200)).pixmap(QSize(44, 44), devicePixelRatioF()));
    content->addWidget(sign, 0, Qt::AlignHCenter);
    for (QLabel* label :
         {headingLabel("Drop files, folders or archives here, or paste text or a link"),
          mutedLabel("Sweeps of Ringside, nccl-tests and TensorRT-LLM · DeepSpeed and AICB logs · profiler traces\n"
                     "aiperf, vLLM and SGLang results · 3D-parallel training tables · any other table")}) {
        label->setAlignment(Qt::AlignCenter);
        content->addWidget(label);
    }
    content->addLayout(buttons);
    (new QVBoxLayout(m_recent))->setSpacing(0);
    content->addWidget(m_recent, 0, Qt::AlignHCenter);
    content->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(28, 28, 28, 28);
    layout->addWidget(target);
}

void WelcomePage::setRecentFiles(const QList<QAction*>& files) {
    qDeleteAll(m_recent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    if (!files.isEmpty()) {
        m_recent->layout()->addWidget(sectionLabel("Recent"));
    }
    for (const QAction* file : files) {
        auto* button = new QPushButton(fontMetrics().elidedText(file->text(), Qt::ElideLeft, 560));
        button->setObjectName("recent");
        button->setFlat(true);
        button->setCursor(Qt::PointingHandCursor);
        button->setStyleSheet("text-align: left; padding: 3px 0; color: palette(link);");
        connect(button, &QPushButton::clicked, file, &QAction::trigger);
        m_recent->layout()->addWidget(button);
    }
}

} // namespace ringside
