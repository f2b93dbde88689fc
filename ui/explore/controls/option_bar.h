#pragma once

#include "core/views/views.h"

#include <QWidget>

namespace ringside {

/// A list, a field or a button for each setting that a view offers. It wraps where the window is narrow.
class OptionBar : public QWidget {
    Q_OBJECT

public:
    /// `last` follows the settings.
    explicit OptionBar(QWidget* last);

    /// They stay in place, and so keep the focus, while the settings are the same ones.
    void setChoices(const std::vector<Choice>& choices);

signals:
    void chosen(const std::string& key, const std::string& value);

private:
    QWidget* controlFor(std::size_t place);
    void createControls();

    QWidget* m_last;
    std::vector<Choice> m_choices;
    std::vector<QWidget*> m_controls;
};

} // namespace ringside
