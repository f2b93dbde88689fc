#include "ui/workbench/welcome_page.h"

#include "ui/common/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace ringside {

WelcomePage::WelcomePage(const QList<QAction*>& actions) {
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (const QAction* action : actions) {
        auto* button = new QPushButton(action->text());
        button->setObjectName(action->objectName());
        button->setMinimumSize(140, 36);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    auto* target = new QFrame;
    target->setObjectName("dropTarget");
    target->setStyleSheet(
        "#dropTarget { background: palette(base); border: 2px dashed palette(mid); border-radius: 12px; }");
    auto* content = new QVBoxLayout(target);
    content->setSpacing(16);
    content->addStretch();
    for (QLabel* label :
         {headingLabel("Drop files, folders or archives here, or paste text or a link"),
          plainLabel("Sweeps of Ringside, nccl-tests and TensorRT-LLM · DeepSpeed and AICB logs · profiler traces\n"
                     "aiperf, vLLM and SGLang results · 3D-parallel training tables · any other table")}) {
        label->setAlignment(Qt::AlignCenter);
        content->addWidget(label);
    }
    content->addLayout(buttons);
    content->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(28, 28, 28, 28);
    layout->addWidget(target);
}

} // namespace ringside
