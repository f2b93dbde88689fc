#include "ui/explore/controls/option_bar.h"

#include "core/base/error.h"
#include "core/views/selection.h"
#include "ui/common/flow_layout.h"
#include "ui/common/search.h"
#include "ui/common/widgets.h"
#include "ui/explore/controls/conditions_dialog.h"

#include <QBoxLayout>
#include <QPushButton>

namespace ringside {

namespace {

enum class Control : std::uint8_t { List, Field, Conditions };

Control controlOf(const Choice& choice) {
    if (!choice.tests.empty() && !choice.values.empty()) {
        return Control::Conditions;
    }
    return choice.example.empty() ? Control::List : Control::Field;
}

QString summaryOf(const std::string& conditions) {
    try {
        return conditions.empty() ? "None" : QString::fromStdString(capitalised(describeConditions(conditions)));
    } catch (const Error&) {
        return QString::fromStdString(conditions);
    }
}

} // namespace

OptionBar::OptionBar(QWidget* last) : m_last(last) {
    setLayout(new FlowLayout({14, 5}));
    layout()->addWidget(last);
}

QWidget* OptionBar::controlFor(std::size_t place) {
    const Choice& choice = m_choices[place];
    const std::string key = choice.key;
    if (controlOf(choice) == Control::List) {
        auto* list = new SearchCombo;
        list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        list->setMaximumWidth(280);
        connect(list, &QComboBox::activated, this,
                [this, list, key] { emit chosen(key, list->currentData().toString().toStdString()); });
        return list;
    }
    if (controlOf(choice) == Control::Conditions) {
        QPushButton* button = pushButton("", {}, "edit");
        connect(button, &QPushButton::clicked, this, [this, place, key] {
            auto* dialog = new ConditionsDialog(m_choices[place], window());
            connect(dialog, &QDialog::accepted, this, [this, dialog, key] { emit chosen(key, dialog->conditions()); });
            dialog->open();
        });
        return button;
    }
    auto* field = new QLineEdit;
    field->setPlaceholderText(QString::fromStdString(choice.example));
    field->setToolTip("Such as " + field->placeholderText().toHtmlEscaped() + ". <b>Enter</b> applies it.");
    field->setFixedWidth(std::max(60, fontMetrics().horizontalAdvance(field->placeholderText()) + 20));
    connect(field, &QLineEdit::editingFinished, this, [this, field, key] {
        if (field->isModified()) {
            field->setModified(false);
            emit chosen(key, field->text().trimmed().toStdString());
        }
    });
    return field;
}

void OptionBar::createControls() {
    for (const QWidget* old : std::exchange(m_controls, {})) {
        delete old->parentWidget();
    }
    layout()->removeWidget(m_last);
    for (std::size_t place = 0; place < m_choices.size(); ++place) {
        QLabel* label = mutedLabel(QString::fromStdString(m_choices[place].title));
        label->setWordWrap(false);
        QWidget* control = m_controls.emplace_back(controlFor(place));
        control->setObjectName(QString::fromStdString(m_choices[place].key));
        control->setAccessibleName(label->text());
        auto* both = new QWidget;
        auto* row = new QHBoxLayout(both);
        row->setContentsMargins({});
        row->setSpacing(6);
        row->addWidget(label);
        row->addWidget(control);
        layout()->addWidget(both);
        both->show();
    }
    layout()->addWidget(m_last);
}

void OptionBar::setChoices(const std::vector<Choice>& choices) {
    const auto shapeOf = [](const Choice& choice) { return std::tuple(choice.key, choice.title, controlOf(choice)); };
    const bool areTheSame = std::ranges::equal(choices, m_choices, {}, shapeOf, shapeOf);
    m_choices = choices;
    if (!areTheSame) {
        createControls();
    }
    for (std::size_t at = 0; at < choices.size(); ++at) {
        const QString current = QString::fromStdString(choices[at].current);
        if (auto* list = qobject_cast<QComboBox*>(m_controls[at])) {
            list->clear();
            for (const auto& [value, label] : choices[at].values) {
                list->addItem(QString::fromStdString(label), QString::fromStdString(value));
            }
            list->setCurrentIndex(list->findData(current));
        } else if (auto* button = qobject_cast<QPushButton*>(m_controls[at])) {
            button->setText(
                fontMetrics().elidedText(summaryOf(choices[at].current), Qt::ElideRight, 320).replace('&', "&&"));
        } else if (auto* field = qobject_cast<QLineEdit*>(m_controls[at]); !field->isModified()) {
            field->setText(current);
        }
    }
}

} // namespace ringside
