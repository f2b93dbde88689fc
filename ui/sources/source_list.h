#pragma once

#include "core/workspace/source_choice.h"

#include <QTreeWidget>

namespace ringside {

/// The open sources, each a tree of its files by kind and by folder. The views show the nodes that are selected.
class SourceList : public QTreeWidget {
    Q_OBJECT

public:
    SourceList();

    /// Selects the new sources that hold data. One that is already open is replaced.
    void add(const std::vector<Source>& opened);
    /// Replaces those that are open, and leaves the selection. One that now has no data keeps what it had.
    void replace(const std::vector<Source>& reread);
    /// In place of all. Even a source that did not open stays, so that saving does not lose it.
    void restore(const std::vector<ListedSource>& sources);
    /// Does nothing if there are no choices. Which source is the baseline stays as it is.
    void select(const SourceChoices& choices);
    void closeSelected();
    void renameCurrent();
    /// Shows the current node without any other, even the baseline.
    void showCurrentAlone();
    /// Makes the current node the baseline in place of any other of its kinds, and selects what it can be compared
    /// with; or else makes it an ordinary node again. Returns the kind to compare, if any.
    std::optional<Kind> toggleBaseline();

    bool isEmpty() const { return m_sources.empty(); }
    bool has(const std::string& path) const;
    const std::vector<ListedSource>& entries() const { return m_sources; }
    /// Whole, even where only a part of one is selected.
    std::vector<Source> selectedSources() const;
    /// Those, and the sources that boards draw from.
    std::vector<Source> sourcesInUse() const;
    void setAddressesOnBoards(Names addresses) { m_onBoards = std::move(addresses); }

signals:
    /// Once for each change, where the list's own signals come item by item.
    void chosen();

private:
    class Node;

    std::size_t placeOf(const std::string& path) const;
    /// Makes the items follow `m_sources`, and keeps open those that were.
    void rebuild();
    void showChoice();
    void takeSelection();
    std::vector<Node*> allNodes();
    bool isBaseline(const Node& node) const;
    void choose(const Node& node);
    /// Chooses the baseline of each kind that is shown.
    void bringBaselines();

    std::vector<ListedSource> m_sources;
    Names m_onBoards;
    bool m_rearranging = false;
};

} // namespace ringside
