#include "ui/common/widgets.h"

#include <QFileDialog>

namespace ringside {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * 1.7);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString menuText(const std::string& text) {
    return QString::fromStdString(text).replace('&', "&&").replace('\t', ' ');
}

QFileDialog* saveDialog(QWidget* parent, const QString& title, const QString& filters, const QString& proposed) {
    auto* dialog = new QFileDialog(parent, title, {}, filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(proposed).suffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    });
    dialog->selectFile(proposed);
    dialog->open();
    return dialog;
}

} // namespace ringside
