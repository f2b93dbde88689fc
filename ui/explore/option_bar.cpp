#include "ui/explore/option_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace ringside {

OptionBar::OptionBar() : m_lists(new QHBoxLayout), m_fields(new QHBoxLayout) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_lists);
    layout->addLayout(m_fields);
    // An empty row has a greatest width of 0, which would squeeze the other.
    m_fields->addSpacerItem(new QSpacerItem(0, 0, QSizePolicy::Preferred));
}

QWidget* OptionBar::listFor(const Choice& choice) {
    auto* list = new QComboBox;
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(list, &QComboBox::activated, this,
            [this, list, key = choice.key] { emit chosen(key, list->currentData().toString().toStdString()); });
    return list;
}

QWidget* OptionBar::fieldFor(const Choice& choice) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(QString::fromStdString(choice.example));
    field->setToolTip("Such as " + field->placeholderText().toHtmlEscaped() + ". <b>Enter</b> applies it.");
    connect(field, &QLineEdit::editingFinished, this, [this, field, key = choice.key] {
        if (field->isModified()) {
            field->setModified(false);
            emit chosen(key, field->text().trimmed().toStdString());
        }
    });
    return field;
}

void OptionBar::createControls(const std::vector<Choice>& choices) {
    m_controls.clear();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const Choice& choice : choices) {
        const bool typed = !choice.example.empty();
        auto* label = new QLabel(QString::fromStdString(choice.title));
        QWidget* control = m_controls.emplace_back(typed ? fieldFor(choice) : listFor(choice));
        control->setObjectName(QString::fromStdString(choice.key));
        control->setAccessibleName(label->text());
        control->setMinimumWidth(60);
        QBoxLayout* row = typed ? m_fields : m_lists;
        row->addWidget(label);
        row->addWidget(control, static_cast<int>(choice.example.size()));
        label->show();
        control->show();
    }
}

void OptionBar::setChoices(const std::vector<Choice>& choices) {
    Names keys;
    std::ranges::transform(choices, std::back_inserter(keys), &Choice::key);
    if (keys != m_keys) {
        m_keys = keys;
        createControls(choices);
    }
    for (std::size_t at = 0; at < choices.size(); ++at) {
        const QString current = QString::fromStdString(choices[at].current);
        if (auto* list = qobject_cast<QComboBox*>(m_controls[at])) {
            list->clear();
            for (const auto& [value, label] : choices[at].values) {
                list->addItem(QString::fromStdString(label), QString::fromStdString(value));
            }
            list->setCurrentIndex(list->findData(current));
        } else if (auto* field = qobject_cast<QLineEdit*>(m_controls[at]); !field->isModified()) {
            field->setText(current);
        }
    }
}

} // namespace ringside
