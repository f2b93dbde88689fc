#pragma once

#include "core/workspace/workspace.h"

#include <QUndoStack>

namespace ringside {

/// Owns the filters, the selection and the settings of the views, which all views and panels follow.
class Explorer : public QObject {
    Q_OBJECT

public:
    const Exploration& state() const { return m_state; }

    /// One step of undo. Changes in a row that have the same `gesture`, such as turns of the wheel, are one step.
    void change(const QString& name, const std::function<void(Exploration&)>& edit, const QString& gesture = {});
    /// Also forgets the steps so far.
    void restore(const Exploration& state);
    QUndoStack& history() { return m_history; }

    /// A step that changes how one view looks.
    void edit(const View& view, const QString& name, const std::function<void(Edits&)>& edit,
              const QString& gesture = {});
    /// Edits go with the quantity that they were about. A figure `measuresUpwards` if its vertical axis has numbers.
    void setOption(const View& view, const Analysis* shown, const std::string& key, const std::string& value,
                   bool measuresUpwards = false);
    void select(const Selection& selection);
    /// Turns a selection into a filter that keeps its rows, or leaves them out. Nothing stays selected.
    void filterBy(const Selection& selection, bool keep);
    void filterBySelection(bool keep) { filterBy(m_state.selection, keep); }
    /// One of `hideableParts`.
    void showPart(const View& view, const std::string& part, bool isShown);
    void resetFilters();

signals:
    void changed();

private:
    class Step;

    Exploration m_state;
    QUndoStack m_history;
};

} // namespace ringside
