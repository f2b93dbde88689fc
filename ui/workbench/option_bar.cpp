#include "ui/workbench/option_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace ringside {

OptionBar::OptionBar() : m_layout(new QHBoxLayout(this)) {
    m_layout->setContentsMargins({});
}

void OptionBar::setChoices(const std::vector<Choice>& choices) {
    Names keys;
    std::ranges::transform(choices, std::back_inserter(keys), &Choice::key);
    if (keys != m_keys) {
        m_keys = keys;
        m_lists.clear();
        qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
        for (const Choice& choice : choices) {
            auto* label = new QLabel(QString::fromStdString(choice.title));
            auto* list = m_lists.emplace_back(new QComboBox);
            list->setObjectName(QString::fromStdString(choice.key));
            list->setAccessibleName(label->text());
            list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
            list->setMinimumWidth(60);
            m_layout->addWidget(label);
            m_layout->addWidget(list);
            label->show();
            list->show();
            connect(list, &QComboBox::activated, this,
                    [this, list, key = choice.key] { emit chosen(key, list->currentData().toString().toStdString()); });
        }
    }
    for (std::size_t at = 0; at < choices.size(); ++at) {
        QComboBox& list = *m_lists[at];
        list.clear();
        for (const auto& [value, label] : choices[at].values) {
            list.addItem(QString::fromStdString(label), QString::fromStdString(value));
        }
        list.setCurrentIndex(list.findData(QString::fromStdString(choices[at].current)));
    }
}

} // namespace ringside
