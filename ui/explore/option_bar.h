#pragma once

#include "core/views/views.h"

#include <QWidget>

class QBoxLayout;

namespace ringside {

/// A list or a field for each setting that a view offers.
class OptionBar : public QWidget {
    Q_OBJECT

public:
    OptionBar();

    /// They stay in place, and so keep the focus, while the settings are the same ones.
    void setChoices(const std::vector<Choice>& choices);

signals:
    void chosen(const std::string& key, const std::string& value);

private:
    QWidget* listFor(const Choice& choice);
    QWidget* fieldFor(const Choice& choice);
    void createControls(const std::vector<Choice>& choices);

    QBoxLayout* m_lists;
    QBoxLayout* m_fields;
    Names m_keys;
    std::vector<QWidget*> m_controls;
};

} // namespace ringside
