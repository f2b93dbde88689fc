#include "ui/explore/explorer.h"

#include <utility>

namespace ringside {

class Explorer::Step : public QUndoCommand {
public:
    Step(Explorer& explorer, const QString& name, Exploration after, QString gesture)
        : QUndoCommand(name), m_explorer(explorer), m_before(explorer.m_state), m_after(std::move(after)),
          m_gesture(std::move(gesture)) {}

    void undo() override { show(m_before); }
    void redo() override { show(m_after); }
    int id() const override { return m_gesture.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* later) override {
        const auto* step = static_cast<const Step*>(later);
        if (step->m_gesture == m_gesture) {
            m_after = step->m_after;
        }
        return step->m_gesture == m_gesture;
    }

private:
    void show(const Exploration& state) {
        m_explorer.m_state = state;
        emit m_explorer.changed();
    }

    Explorer& m_explorer;
    Exploration m_before;
    Exploration m_after;
    QString m_gesture;
};

void Explorer::change(const QString& name, const std::function<void(Exploration&)>& edit, const QString& gesture) {
    Exploration after = m_state;
    edit(after);
    std::erase_if(after.views, [](const auto& view) { return view.second == ViewSpec(); });
    if (after != m_state) {
        m_history.push(new Step(*this, name, std::move(after), gesture));
    }
}

void Explorer::restore(const Exploration& state) {
    m_history.clear();
    m_state = state;
    emit changed();
}

void Explorer::edit(const View& view, const QString& name, const std::function<void(Edits&)>& edit,
                    const QString& gesture) {
    change(name, [&](Exploration& state) { edit(state.views[viewKey(view)].edits); }, gesture);
}

void Explorer::setOption(const View& view, const Analysis* shown, const std::string& key, const std::string& value,
                         bool measuresUpwards) {
    change("setting", [&](Exploration& state) {
        ViewSpec& spec = state.views[viewKey(view)];
        const ViewResult none;
        const ViewResult& result = shown ? shown->result : none;
        // What the view picked by itself stays as it is, or one change would bring others.
        for (const auto& [option, used] : result.settled) {
            // Another table has other columns.
            spec.set(option, key == tableOption().key ? "" : used);
        }
        // Taking the other axis's column swaps the two.
        if (shown && ((key == "x" && value == result.y) || (key == "y" && value == result.x))) {
            std::tie(spec.x, spec.y) = std::pair(result.y, result.x);
            spec.edits.swapAxes();
        } else if (key == "x" || key == "y") {
            spec.edits.forgetAxis(key == "x");
        }
        spec.set(key, value);
        spec.zoom.clear();
        // These put another quantity on the vertical axis, unless that is one of cells.
        if ((key == "value" || key == tableOption().key) && measuresUpwards) {
            spec.edits.forgetAxis(false);
        }
    });
}

void Explorer::select(const Selection& selection) {
    change("selection",
           [&selection](Exploration& state) { state.selection = selection.empty() ? Selection() : selection; });
}

void Explorer::showPart(const View& view, const std::string& part, bool isShown) {
    change("shown parts", [&](Exploration& state) {
        Names& hidden = state.sharedEditsOf(view).hiddenParts;
        hidden = isShown ? without(hidden, {part}) : unionOf(hidden, {part});
    });
}

void Explorer::filterBy(const Selection& selection, bool keep) {
    change("filter", [keep, conditions = selection.conditions](Exploration& state) {
        state.selection = {};
        if (keep) {
            state.filters.insert(state.filters.end(), conditions.begin(), conditions.end());
        } else if (!conditions.empty()) {
            state.excluded.push_back(conditions);
        }
    });
}

void Explorer::resetFilters() {
    change("reset", [](Exploration& state) {
        state.filters.clear();
        state.excluded.clear();
        state.selection = {};
    });
}

} // namespace ringside
