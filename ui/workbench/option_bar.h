#pragma once

#include "core/analysis/views.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;

namespace ringside {

/// A list for each setting that a view offers.
class OptionBar : public QWidget {
    Q_OBJECT

public:
    OptionBar();

    /// The lists stay in place, and so keep the focus, while the settings are the same ones.
    void setChoices(const std::vector<Choice>& choices);

signals:
    void chosen(const std::string& key, const std::string& value);

private:
    QBoxLayout* m_layout;
    Names m_keys;
    std::vector<QComboBox*> m_lists;
};

} // namespace ringside
