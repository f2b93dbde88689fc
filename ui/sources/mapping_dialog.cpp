#include "ui/sources/mapping_dialog.h"

#include "ui/common/search.h"
#include "ui/common/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScrollArea>

namespace ringside {
namespace {

QString titleOf(const Mappable& column) {
    return QString::fromStdString(column.type == Mappable::Type::Time ? fieldNamed(column.column).title
                                                                      : headingOfColumn(column.column)) +
           (column.isResult ? " (result)" : "");
}

} // namespace

MappingDialog::MappingDialog(const Dataset& plain, QWidget* parent)
    : FormDialog("Map columns",
                 "Choose what the rows are, then the column that holds each value. Leave the rest empty.", parent),
      m_kind(new QComboBox), m_columns(new QScrollArea), m_missing(plainLabel()) {
    for (const std::string& name : without(plain.table.names(), {"source"})) {
        m_headers.push_back(name == "file_source" ? "source" : name);
    }
    m_kind->setObjectName("kind");
    m_kind->setAccessibleName("Kind of data");
    m_kind->addItems({"Sweep: a row is a collective timed at one size", "Comm log: a row is one call in a job",
                      "Serving: a row is a benchmark run", "Training: a row is a parallelism layout"});
    m_columns->setWidgetResizable(true);
    m_columns->setFrameShape(QFrame::NoFrame);
    m_columns->setMinimumHeight(400);
    auto* body = new QWidget;
    auto* rows = new QVBoxLayout(body);
    rows->setContentsMargins({});
    rows->addWidget(m_kind);
    rows->addWidget(m_columns, 1);
    rows->addWidget(m_missing);
    setBody(body);
    m_kind->setFocus();
    connect(m_kind, &QComboBox::currentIndexChanged, this, &MappingDialog::showColumns);
    showColumns();
}

Kind MappingDialog::kind() const {
    return static_cast<Kind>(m_kind->currentIndex());
}

MappingDialog::Choice MappingDialog::choiceFor(const Mappable& column) {
    Choice choice{column, new SearchCombo, column.type == Mappable::Type::Time ? new QComboBox : nullptr};
    choice.header->setObjectName(QString::fromStdString(column.column));
    choice.header->setAccessibleName(titleOf(column));
    choice.header->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice.header->addItem({});
    for (const std::string& header : m_headers) {
        choice.header->addItem(QString::fromStdString(header));
        if (!column.spellingOf(header).empty()) {
            choice.header->setCurrentIndex(choice.header->count() - 1);
        }
    }
    connect(choice.header, &QComboBox::currentIndexChanged, this, &MappingDialog::check);
    if (!choice.unit) {
        return choice;
    }
    choice.unit->setObjectName(QString::fromStdString(column.column + " unit"));
    choice.unit->setAccessibleName("Unit");
    choice.unit->setPlaceholderText("Unit");
    for (const std::string& spelling : column.spellings()) {
        const QString name = QString::fromStdString(spelling);
        choice.unit->addItem(name.section('_', -1).replace('u', u'µ'), name);
    }
    // A unit is taken from the header or chosen, and never assumed.
    const auto followHeader = [choice] {
        const std::string spelling = choice.column.spellingInUnitOf(choice.header->currentText().toStdString());
        choice.unit->setCurrentIndex(choice.unit->findData(QString::fromStdString(spelling)));
    };
    followHeader();
    connect(choice.header, &QComboBox::currentIndexChanged, choice.unit, followHeader);
    connect(choice.unit, &QComboBox::currentIndexChanged, this, &MappingDialog::check);
    return choice;
}

void MappingDialog::showColumns() {
    m_choices.clear();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 4, 0);
    for (const Mappable& column : mappableColumns(kind())) {
        const Choice& choice = m_choices.emplace_back(choiceFor(column));
        auto* line = new QHBoxLayout;
        line->addWidget(choice.header, 1);
        if (choice.unit) {
            line->addWidget(choice.unit);
        }
        form->addRow(titleOf(column), line);
    }
    m_columns->setWidget(page);
    check();
}

void MappingDialog::check() {
    Names mapped;
    std::string missing;
    for (const Choice& choice : m_choices) {
        if (choice.header->currentIndex() > 0) {
            mapped.push_back(choice.column.column);
            if (choice.unit && choice.unit->currentIndex() < 0) {
                missing = "the unit of " + excerpt(choice.header->currentText().toStdString());
            }
        }
    }
    missing = missing.empty() ? missingColumns(kind(), mapped) : missing;
    m_missing->setText(missing.empty() ? "" : QString::fromStdString("Still needed: " + missing + "."));
    allowAccepting(missing.empty());
}

Overrides MappingDialog::facts() const {
    Overrides facts{parseKindOverride(kindName(kind()))};
    for (const Choice& choice : m_choices) {
        const bool hasUnit = choice.unit != nullptr && choice.unit->currentIndex() >= 0;
        facts.push_back(
            Override::mapping(hasUnit ? choice.unit->currentData().toString().toStdString() : choice.column.column,
                              choice.header->currentText().toStdString()));
    }
    return facts;
}

} // namespace ringside
