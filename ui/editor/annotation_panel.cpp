#include "ui/editor/annotation_panel.h"

#include "core/chart/places.h"
#include "ui/common/widgets.h"
#include "ui/editor/annotation_dialog.h"
#include "ui/explore/explorer.h"
#include "ui/plot/lettering.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

namespace ringside {

AnnotationPanel::AnnotationPanel(Explorer& explorer)
    : m_explorer(explorer), m_list(plainTree("annotations")),
      m_delete(iconButton("deleteAnnotation", "Delete the marked line or note", "delete")) {
    m_list->setAccessibleName("Lines and notes");
    m_list->setRootIsDecorated(false);
    QPushButton* rule = pushButton("addRule", "Line or range", "add");
    QPushButton* callout = pushButton("addNote", "Note", "add");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(rule, 1);
    buttons->addWidget(callout);
    buttons->addWidget(m_delete);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_list);
    layout->addLayout(buttons);

    connect(rule, &QPushButton::clicked, this, [this] { add(false); });
    connect(callout, &QPushButton::clicked, this, [this] { add(true); });
    connect(m_list, &QTreeWidget::itemActivated, this, &AnnotationPanel::editCurrent);
    connect(m_delete, &QToolButton::clicked, this, [this] {
        m_explorer.edit(m_pane->view(), "deletion",
                        [row = m_list->currentIndex().row()](Edits& edits) { edits.eraseAnnotation(row); });
    });
}

void AnnotationPanel::follow(Pane& pane) {
    m_pane = &pane;
    const Edits edits = m_explorer.state().specOf(pane.view()).edits;
    const int current = m_list->currentIndex().row();
    m_list->clear();
    const auto list = [this](const std::string& text, const std::string& place) {
        auto* item = new QTreeWidgetItem(m_list, {plainText(text)});
        item->setToolTip(0, "Double-click to edit it");
        setRemark(*item, plainText(place));
    };
    for (const Rule& rule : edits.rules) {
        const char* shape = rule.to.empty() ? "Line" : "Range";
        list(rule.text.empty() ? shape : rule.text, (rule.isOnX ? "x " : "y ") + join({rule.from, rule.to}, " to "));
    }
    for (const Callout& callout : edits.callouts) {
        list(callout.text, callout.x + ", " + callout.y);
    }
    const int count = m_list->topLevelItemCount();
    m_list->setCurrentItem(m_list->topLevelItem(std::min(std::max(current, 0), count - 1)));
    m_list->setFixedHeight(count * std::max(m_list->sizeHintForRow(0), 0) + 2);
    m_list->setVisible(count > 0);
    m_delete->setEnabled(count > 0);
}

void AnnotationPanel::add(bool isCallout) {
    const Panel& panel = m_pane->figure().chart().panels.front();
    const std::string middleUp = nameOfPlace(panel.y, panel.y.valueAt(0.5));
    if (isCallout) {
        askForCallout(m_explorer, *m_pane, {nameOfPlace(panel.x, panel.x.valueAt(0.5)), middleUp});
    } else {
        askForRule(m_explorer, *m_pane, {.from = middleUp});
    }
}

void AnnotationPanel::editCurrent() {
    const Edits edits = m_explorer.state().specOf(m_pane->view()).edits;
    if (const auto row = static_cast<std::size_t>(m_list->currentIndex().row()); row < edits.rules.size()) {
        askForRule(m_explorer, *m_pane, edits.rules[row], row);
    } else {
        askForCallout(m_explorer, *m_pane, edits.callouts.at(row - edits.rules.size()), row - edits.rules.size());
    }
}

} // namespace ringside
