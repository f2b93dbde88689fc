#include "ui/sources/link_dialog.h"

#include "core/io/storage/links.h"

#include <QFormLayout>
#include <QLineEdit>

namespace ringside {

LinkDialog::LinkDialog(QWidget* parent)
    : FormDialog("Open link", "A link to a file, or to a Google Sheet that anyone with the link may read.", parent),
      m_link(new QLineEdit), m_tabs(new QLineEdit) {
    m_link->setObjectName("link");
    m_link->setPlaceholderText("https://…");
    m_tabs->setObjectName("tabs");
    m_tabs->setPlaceholderText("Names, with commas between; the link's own tab if none");
    auto* body = new QWidget;
    auto* form = new QFormLayout(body);
    form->setContentsMargins({});
    form->addRow("&Link", m_link);
    form->addRow("&Tabs", m_tabs);
    setBody(body);
    m_link->setFocus();

    const auto check = [this] {
        const std::string typed = m_link->text().trimmed().toStdString();
        allowAccepting(isLink(typed));
        m_tabs->setEnabled(isSheetLink(typed));
    };
    connect(m_link, &QLineEdit::textChanged, this, check);
    check();
}

std::string LinkDialog::link() const {
    const std::string typed = m_link->text().trimmed().toStdString();
    return isSheetLink(typed) ? withTabs(typed, without(split(m_tabs->text().toStdString(), ','), {""})) : typed;
}

} // namespace ringside
