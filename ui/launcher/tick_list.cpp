#include "ui/launcher/tick_list.h"

#include "ui/common/flow_layout.h"
#include "ui/common/widgets.h"

#include <QCheckBox>

#include <ranges>

namespace ringside {

TickList::TickList(const char* name) {
    setObjectName(name);
    setLayout(new FlowLayout({12, 5}));
    layout()->setContentsMargins({});
}

QCheckBox& TickList::boxOf(const std::string& name, const std::string& label) {
    QCheckBox*& box = m_boxes[name];
    if (!box) {
        box = new QCheckBox(menuText(label));
        box->setObjectName("tick-" + QString::fromStdString(name));
        box->setChecked(isOneOf(name, m_ticked));
        layout()->addWidget(box);
        connect(box, &QCheckBox::clicked, this, [this, name](bool isTicked) {
            m_ticked = isTicked ? unionOf(m_ticked, {name}) : without(m_ticked, {name});
            emit changed();
        });
    }
    return *box;
}

void TickList::offer(const std::vector<std::pair<std::string, std::string>>& choices) {
    std::erase_if(m_boxes, [&](const auto& box) {
        const bool goes =
            !isOneOf(box.first, m_ticked) && std::ranges::count(std::views::keys(choices), box.first) == 0;
        if (goes) {
            box.second->hide();
            box.second->deleteLater();
        }
        return goes;
    });
    for (const auto& [name, label] : choices) {
        boxOf(name, label);
    }
}

void TickList::forbid(const std::string& name, const std::string& cause) {
    QCheckBox& box = boxOf(name, name);
    box.setEnabled(cause.empty() || box.isChecked());
    box.setToolTip(cause.empty() ? "" : plainToolTip(QString::fromStdString("It cannot run: " + cause)));
}

void TickList::setTicked(const Names& names) {
    m_ticked = names;
    for (const std::string& name : names) {
        boxOf(name, name);
    }
    for (const auto& [name, box] : m_boxes) {
        box->setChecked(isOneOf(name, names));
    }
}

} // namespace ringside
