#pragma once

#include "core/formats/generic/mapping.h"
#include "core/formats/overrides.h"
#include "ui/common/form_dialog.h"

class QComboBox;
class QLabel;
class QScrollArea;

namespace ringside {

/// Asks which kind of data a plain table holds, and which of its columns are ours.
class MappingDialog : public FormDialog {
public:
    MappingDialog(const Dataset& plain, QWidget* parent);

    /// What `--as` and `--map` would give.
    Overrides facts() const;

private:
    struct Choice {
        Mappable column;
        QComboBox* header;
        /// Null unless the column is a time.
        QComboBox* unit;
    };

    Kind kind() const;
    void showColumns();
    Choice choiceFor(const Mappable& column);
    void check();

    Names m_headers;
    QComboBox* m_kind;
    QScrollArea* m_columns;
    QLabel* m_missing;
    std::vector<Choice> m_choices;
};

} // namespace ringside
