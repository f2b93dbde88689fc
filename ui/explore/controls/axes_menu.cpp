#include "ui/explore/controls/axes_menu.h"

#include "ui/common/widgets.h"

#include <QMenu>

namespace ringside {

AxesMenu::AxesMenu() {
    setObjectName("axes");
    setText("&Axes");
    setToolTip("Or drag along an axis to brush, drag its title to move it, and click its title to invert it");
    setPopupMode(InstantPopup);
    hide();
}

void AxesMenu::offer(const ViewResult& result, const ViewSpec& spec) {
    m_axes = result.axes;
    m_metric = result.y;
    m_inverted = without(split(spec.option("invert"), ','), {""});
    setVisible(!m_axes.empty() || !result.spareAxes.empty());
    if (menu()) {
        menu()->deleteLater();
    }
    setMenu(new QMenu(this));
    for (std::size_t at = 0; at < m_axes.size(); ++at) {
        QMenu* axis = menu()->addMenu(menuText(fieldNamed(m_axes[at]).label()));
        axis->addAction("&Invert", this, [this, at] { invertAxis(at); });
        axis->addAction("Move &left", this, [this, at] { moveAxis(at, at - 1); })->setEnabled(at > 0);
        axis->addAction("Move &right", this, [this, at] { moveAxis(at, at + 1); })->setEnabled(at + 1 < m_axes.size());
        axis->addAction("&Hide", this, [this, at] { emit chosen("axes", join(without(m_axes, {m_axes[at]}), ",")); })
            ->setEnabled(m_axes.size() > 1);
    }
    menu()->addSeparator();
    QMenu* spare = menu()->addMenu("&Add");
    spare->setEnabled(!result.spareAxes.empty());
    for (const std::string& column : result.spareAxes) {
        spare->addAction(menuText(fieldNamed(column).label()), this,
                         [this, column] { emit chosen("axes", join(unionOf(m_axes, {column}), ",")); });
    }
    menu()->addAction("&Usual axes", this, [this] { emit chosen("axes", ""); });
}

void AxesMenu::moveAxis(std::size_t from, std::size_t to) {
    if (from < m_axes.size()) {
        Names axes = without(m_axes, {m_axes[from]});
        axes.insert(axes.begin() + static_cast<std::ptrdiff_t>(std::min(to, axes.size())), m_axes[from]);
        emit chosen("axes", join(axes, ","));
    }
}

void AxesMenu::invertAxis(std::size_t axis) {
    const std::string& column = axis < m_axes.size() ? m_axes[axis] : m_metric;
    emit chosen("invert",
                join(isOneOf(column, m_inverted) ? without(m_inverted, {column}) : unionOf(m_inverted, {column}), ","));
}

} // namespace ringside
