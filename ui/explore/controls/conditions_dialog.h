#pragma once

#include "core/views/option.h"
#include "ui/common/form_dialog.h"

class QComboBox;
class QGridLayout;
class QLineEdit;

namespace ringside {

/// Asks for conditions such as limits, each as a measure, a test and a number.
class ConditionsDialog : public FormDialog {
public:
    ConditionsDialog(Choice choice, QWidget* parent);

    /// As the option takes them. A row with no number is left out.
    std::string conditions() const;

private:
    struct Line {
        QComboBox* column;
        QComboBox* test;
        QLineEdit* number;
    };

    void addLine(const Filter& condition);
    void check();

    Choice m_choice;
    QGridLayout* m_grid;
    std::vector<Line> m_lines;
};

} // namespace ringside
