#pragma once

#include "ui/common/form_dialog.h"

class QLineEdit;

namespace ringside {

/// Asks for a link, and for the tabs of a Google Sheet.
class LinkDialog : public FormDialog {
public:
    explicit LinkDialog(QWidget* parent);

    std::string link() const;

private:
    QLineEdit* m_link;
    QLineEdit* m_tabs;
};

} // namespace ringside
