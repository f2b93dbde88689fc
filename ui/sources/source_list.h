#pragma once

#include "core/workspace/workspace.h"

#include <QListWidget>

namespace ringside {

/// The open sources. The views show those that are selected.
class SourceList : public QListWidget {
    Q_OBJECT

public:
    SourceList();

    /// Selects the new sources that hold data. One that is already open is replaced.
    void add(const std::vector<Source>& opened);
    /// Replaces those that are open, and leaves the selection. One that now has no data keeps what it had.
    void replace(const std::vector<Source>& reread);
    /// In place of all. Even a source that did not open stays, so that saving does not lose it.
    void restore(const std::vector<Workspace::Entry>& entries);
    void closeSelected();
    void renameCurrent();
    /// Makes the current source the baseline in place of any other of its kinds, and selects all that it can be
    /// compared with; or else makes it an ordinary source again. Returns the kind to compare, if any.
    std::optional<Kind> toggleBaseline();

    bool has(const std::string& path) const;
    std::vector<Workspace::Entry> entries() const;
    std::vector<Source> selectedSources() const;

signals:
    /// Once for each change, where the list's own signals come item by item.
    void chosen();

private:
    int rowOf(const std::string& path) const;
    void append(const Source& source, bool selected);
    void remove(int row);

    /// In the order of the items.
    std::vector<Source> m_sources;
    bool m_rearranging = false;
};

} // namespace ringside
