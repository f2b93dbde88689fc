#pragma once

#include <QDialog>

class QDialogButtonBox;

namespace ringside {

/// A dialog of some words, a body, and OK and Cancel. It deletes itself when it closes.
class FormDialog : public QDialog {
public:
    FormDialog(const QString& title, const QString& explanation, QWidget* parent);

protected:
    void setBody(QWidget* body);
    void allowAccepting(bool allowed);

private:
    QDialogButtonBox* m_buttons;
};

} // namespace ringside
