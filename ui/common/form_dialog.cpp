#include "ui/common/form_dialog.h"

#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace ringside {

FormDialog::FormDialog(const QString& title, const QString& explanation, QWidget* parent)
    : QDialog(parent), m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    setMinimumWidth(560);
    m_buttons->button(QDialogButtonBox::Ok)->setObjectName("accept");
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* rows = new QVBoxLayout(this);
    rows->setSpacing(12);
    rows->addWidget(plainLabel(explanation));
    rows->addWidget(m_buttons);
}

void FormDialog::setBody(QWidget* body) {
    static_cast<QBoxLayout*>(layout())->insertWidget(1, body, 1);
    setTabOrder(body, m_buttons);
}

void FormDialog::allowAccepting(bool allowed) {
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(allowed);
}

} // namespace ringside
