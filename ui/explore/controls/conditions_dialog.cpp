#include "ui/explore/controls/conditions_dialog.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "ui/common/search.h"

#include <QGridLayout>

#include <array>

namespace ringside {

namespace {

/// As people type it, with commas between thousands.
double typedNumber(const QLineEdit& field) {
    return parseNumber(field.text().trimmed().toStdString(), DecimalMark::Point);
}

} // namespace

ConditionsDialog::ConditionsDialog(Choice choice, QWidget* parent)
    : FormDialog(QString::fromStdString(choice.title), "Clear a number to drop its line.", parent),
      m_choice(std::move(choice)) {
    auto* body = new QWidget;
    m_grid = new QGridLayout(body);
    m_grid->setContentsMargins({});
    m_grid->setColumnStretch(0, 1);
    for (const std::string& condition : without(split(m_choice.current, ','), {""})) {
        try {
            addLine(Filter::parse(condition));
        } catch (const Error&) {
            // A workspace may hold anything, and the figure already says what is wrong with it.
            continue;
        }
    }
    setBody(body);
    check();
    m_lines.front().number->setFocus();
}

void ConditionsDialog::addLine(const Filter& condition) {
    constexpr std::array words{"is", "is not", "is below", "is at most", "is above", "is at least"};
    const Line line = m_lines.emplace_back(
        Line{new SearchCombo, new QComboBox, new QLineEdit(QString::fromStdString(condition.values.front()))});
    for (const auto& [column, label] : m_choice.values) {
        line.column->addItem(QString::fromStdString(label), QString::fromStdString(column));
    }
    if (const QString column = QString::fromStdString(condition.column); line.column->findData(column) < 0) {
        line.column->addItem(QString::fromStdString(fieldNamed(condition.column).label()), column);
    }
    line.column->setCurrentIndex(line.column->findData(QString::fromStdString(condition.column)));
    std::vector<Filter::Test> tests = m_choice.tests;
    tests.resize(tests.size() + (std::ranges::count(tests, condition.test) == 0 ? 1 : 0), condition.test);
    for (const Filter::Test test : tests) {
        line.test->addItem(words.at(static_cast<std::size_t>(test)), static_cast<int>(test));
    }
    line.test->setCurrentIndex(line.test->findData(static_cast<int>(condition.test)));

    const auto row = static_cast<int>(m_lines.size());
    int place = 0;
    for (const auto& [widget, name] :
         {std::pair<QWidget*, const char*>{line.column, "measure"}, {line.test, "test"}, {line.number, "number"}}) {
        widget->setObjectName(name + QString::number(row));
        widget->setAccessibleName(name);
        m_grid->addWidget(widget, row, place++);
    }
    if (row > 1) {
        setTabOrder(m_lines[row - 2].number, line.column);
    }
    setTabOrder(line.column, line.test);
    setTabOrder(line.test, line.number);
    connect(line.number, &QLineEdit::textChanged, this, &ConditionsDialog::check);
    // A measure of which more is better is mostly given a floor.
    connect(line.column, &QComboBox::currentIndexChanged, this, [line] {
        const bool wantsMore =
            fieldNamed(line.column->currentData().toString().toStdString()).better == Field::Better::Higher;
        line.test->setCurrentIndex(std::max(
            0, line.test->findData(static_cast<int>(wantsMore ? Filter::Test::GreaterOrEqual : Filter::Test::Less))));
    });
}

void ConditionsDialog::check() {
    const auto isBlank = [](const Line& line) { return line.number->text().trimmed().isEmpty(); };
    allowAccepting(std::ranges::all_of(
        m_lines, [&](const Line& line) { return isBlank(line) || isKnown(typedNumber(*line.number)); }));
    // A choice with one test is of one condition. Any other always has a blank line for the next.
    if (m_lines.empty() || (m_choice.tests.size() > 1 && std::ranges::none_of(m_lines, isBlank))) {
        addLine({m_choice.values.front().first, m_choice.tests.front(), {""}});
    }
}

std::string ConditionsDialog::conditions() const {
    Names typed;
    for (const auto& [column, test, number] : m_lines) {
        if (const Value bound = typedNumber(*number); bound.known()) {
            typed.push_back(Filter{column->currentData().toString().toStdString(),
                                   static_cast<Filter::Test>(test->currentData().toInt()),
                                   {bound.toString()}}
                                .toString());
        }
    }
    return join(typed, ",");
}

} // namespace ringside
