#pragma once

#include "core/chart/board.h"
#include "core/chart/page_setup.h"
#include "core/views/selection.h"
#include "core/workspace/source_choice.h"

namespace ringside {

/// Views side by side. It is a page of the window, and a figure that `plot` can draw by its name.
struct NamedBoard {
    bool operator==(const NamedBoard&) const = default;

    std::string name;
    /// The `viewKey` of each, in reading order.
    Names panes;
    BoardLayout layout;
    /// Only where its legend stands and which parts and series are hidden, which all its panes follow.
    Edits edits;
};

/// What the user has done to the views. Undo steps through these.
struct Exploration {
    /// Each applies wherever the data has its column.
    std::vector<Filter> filters;
    std::vector<std::vector<Filter>> excluded;
    Selection selection;
    /// The views of a kind follow one another from slice to slice, but for those on a board.
    std::map<Kind, std::vector<Filter>> slices;
    /// The settings and edits of each view that has been changed, by `viewKey`.
    std::map<std::string, ViewSpec> views;
    /// A series looks the same in every figure.
    Style style;
    std::vector<NamedBoard> boards;
    /// What each pane of a board draws from, by `viewKey`. One that is not here follows the selection.
    std::map<std::string, SourceChoices> paneSources;
    /// How each view or board was last exported, by its key.
    std::map<std::string, PageSetup> pages;

    /// All that decides what the view shows.
    ViewSpec specOf(const View& view) const;
    void setSlice(const View& view, std::vector<Filter> slice);
    /// Those that get a page, each with its kind settled: the views that apply, then the charts that the user added.
    std::vector<View> openViews(const Datasets& datasets) const;
    std::vector<View> addedCharts(const Datasets& datasets) const;
    /// Returns its key. Erasing that from `views` closes it.
    std::string addChart(Kind kind);

    Names boardNames() const;
    /// By `boardKey`, or by the key of one of its panes. Null if there is none.
    const NamedBoard* boardOf(std::string_view key) const;
    NamedBoard* boardOf(std::string_view key);
    /// What the page with that key shows: one view, or the panes of a board.
    std::vector<View> viewsOfPage(std::string_view key) const;
    /// Where the legend's place and the hidden parts and series of the view are kept, which for a pane is on its board.
    Edits& sharedEditsOf(const View& view);
    /// Returns its key. It is called "Figure N".
    std::string addBoard();
    /// Adds a copy of the view, with its settings, edits, slice and sources as they are now. A full board stays as it
    /// is.
    void addPane(std::string_view board, const View& view, const std::vector<ListedSource>& list);
    /// Of the sources that the panes of these boards draw from.
    Names addressesOn(const Names& namesOfBoards) const;
    /// Empty for a view that follows the selection.
    SourceChoices sourcesOf(const View& view) const;
    void removePane(const std::string& pane);
    void removeBoard(const std::string& board);
    /// Does nothing if the name is empty or taken.
    void renameBoard(const std::string& board, const std::string& name);

    bool operator==(const Exploration&) const = default;
};

/// Such as "sweep/heatmap", "plain/chart#2" for one that the user added, or "sweep/heatmap@3" for one on a board.
std::string viewKey(const View& view);
/// With its kind settled. Nothing if there is no such view.
std::optional<View> viewOfKey(std::string_view key);
/// "Heatmap", or "Chart 2" for one that the user added.
std::string pageTitleOf(const View& view);
/// "board/NAME"
std::string boardKey(std::string_view name);

/// The board of these analyses, as a file shows it. Throws an Error if one of them has nothing to draw.
Board printedBoard(const BoardLayout& layout, const std::vector<Analysis>& panes);

} // namespace ringside
