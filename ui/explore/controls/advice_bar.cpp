#include "ui/explore/controls/advice_bar.h"

#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"
#include "ui/explore/view_requests.h"

#include <QGridLayout>
#include <QPushButton>

namespace ringside {

AdviceBar::AdviceBar(Explorer& explorer, ViewRequests& requests) : m_explorer(explorer), m_requests(requests) {
    auto* rows = new QGridLayout(this);
    rows->setContentsMargins(16, 5, 10, 5);
    rows->setVerticalSpacing(3);
    rows->setColumnStretch(0, 1);
    hide();
}

void AdviceBar::showAdviceOf(const Pane* pane) {
    m_pane = pane;
    const Messages advice = pane ? pane->shown().advice : Messages();
    if (advice == m_advice) {
        return;
    }
    m_advice = advice;
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    auto* rows = static_cast<QGridLayout*>(layout());
    int row = 0;
    for (const Message& note : advice) {
        const Remedy remedy = *std::ranges::find_if(note.remedies, hasButton);
        const bool isCount = remedy.means == Remedy::Means::Fact || remedy.means == Remedy::Means::FactOfSome;
        QPushButton* button = isCount ? pushButton("enterCounts", "Enter the counts…")
                                      : pushButton("remedy", menuText(capitalised(remedy.purpose)));
        connect(button, &QPushButton::clicked, this, [this, remedy] { carryOut(remedy); });
        rows->addWidget(mutedLabel(QString::fromStdString(printable(capitalised(note.text)))), row, 0);
        rows->addWidget(button, row++, 1);
    }
    setVisible(!advice.empty());
}

void AdviceBar::carryOut(const Remedy& remedy) {
    if (remedy.means == Remedy::Means::Filter) {
        m_explorer.change("filter",
                          [&remedy](Exploration& state) { state.filters.push_back(Filter::parse(remedy.value)); });
    } else if (remedy.means == Remedy::Means::ViewSetting) {
        m_explorer.setOption(m_pane->view(), m_pane->shown().analysis.get(), remedy.name, remedy.value);
    } else {
        emit m_requests.ownSourcesRequested(m_pane->view());
        emit m_requests.countsRequested();
    }
}

} // namespace ringside
