#include "ui/explore/panels/filter_bar.h"

#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"

#include <QLayout>

namespace ringside {

FilterBar::FilterBar(Explorer& explorer) : QToolBar("Filters in force"), m_explorer(explorer) {
    setObjectName("filterBar");
    setMovable(false);
    layout()->setContentsMargins({});
    toggleViewAction()->setVisible(false);
    setStyleSheet(
        "#filter, #selection { border: 1px solid palette(mid); border-radius: 11px; margin: 0; padding: 2px 8px; "
        "background: palette(base); }"
        "#selection { background: palette(highlight); }"
        "#filter:focus, #selection:focus, #filter:hover, #selection:hover { border-color: palette(link); }");
    // Later, since the button that made the change is still being clicked.
    connect(&explorer, &Explorer::changed, this, &FilterBar::refresh, Qt::QueuedConnection);
}

void FilterBar::addChip(const char* name, const std::string& text, const std::function<void(Exploration&)>& remove) {
    constexpr int widest = 300;
    QAction* chip = addAction(fontMetrics().elidedText(menuText(capitalised(text)), Qt::ElideMiddle, widest) + "  ×",
                              this, [this, remove] { m_explorer.change("filter", remove); });
    chip->setToolTip(plainToolTip("Remove: " + QString::fromStdString(text)));
    widgetForAction(chip)->setObjectName(name);
    widgetForAction(chip)->setFocusPolicy(Qt::TabFocus);
}

void FilterBar::refresh() {
    qDeleteAll(actions());
    const Exploration& state = m_explorer.state();
    const auto addCommand = [this](const char* name, const QString& text, const std::function<void()>& run) {
        widgetForAction(addAction(text, this, run))->setObjectName(name);
    };
    if (!state.selection.empty()) {
        addChip("selection", state.selection.describe(), [](Exploration& changed) { changed.selection = {}; });
        addCommand("keep", "Keep only", [this] { m_explorer.filterBySelection(true); });
        addCommand("exclude", "Leave out", [this] { m_explorer.filterBySelection(false); });
    }
    for (const Filter& filter : state.filters) {
        addChip("filter", describeFilter(filter),
                [filter](Exploration& changed) { std::erase(changed.filters, filter); });
    }
    for (const std::vector<Filter>& conditions : state.excluded) {
        addChip("filter", "not (" + Selection{.conditions = conditions}.describe() + ")",
                [conditions](Exploration& changed) { std::erase(changed.excluded, conditions); });
    }
    if (!state.filters.empty() || !state.excluded.empty()) {
        addCommand("reset", "Reset", [this] { m_explorer.resetFilters(); });
    }
}

} // namespace ringside
