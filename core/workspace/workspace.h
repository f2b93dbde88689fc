#pragma once

#include "core/formats/open.h"
#include "core/views/selection.h"

namespace ringside {

/// What the user has done to the views. Undo steps through these.
struct Exploration {
    /// Each applies wherever the data has its column.
    std::vector<Filter> filters;
    std::vector<std::vector<Filter>> excluded;
    Selection selection;
    /// The views of a kind follow one another from slice to slice.
    std::map<Kind, std::vector<Filter>> slices;
    /// The settings of each view that has been changed, by `viewKey`.
    std::map<std::string, ViewSpec> views;

    /// All that decides what the view shows.
    ViewSpec specOf(const View& view) const;
    /// Those that get a tab, each with its kind settled: the views that apply, then the charts that the user added.
    std::vector<View> openViews(const Datasets& datasets) const;
    /// Returns its key. Erasing that from `views` closes it.
    std::string addChart(Kind kind);

    bool operator==(const Exploration&) const = default;
};

/// Such as "sweep/heatmap", or "plain/chart#2" for one that the user added.
std::string viewKey(const View& view);
/// With its kind settled. Nothing if there is no such view.
std::optional<View> viewOfKey(std::string_view key);

struct Workspace {
    struct Entry {
        /// Only its path, link, name and facts are stored.
        Source source;
        bool shown = true;
    };

    std::vector<Entry> sources;
    Exploration exploration;
    /// The key of the view in front.
    std::string view;

    /// Forgets its sources, with their facts and every condition that names them, and takes these instead.
    void replaceSources(const std::vector<Source>& others);
};

inline constexpr std::string_view workspaceSuffix = ".ringside";

/// Replaces the file whole or not at all. Returns the sources that could not be stored: pasted text, pipes, and links
/// with a query or a password, any of which may hold a secret.
Names saveWorkspace(const Workspace& workspace, const std::string& path);
/// Throws an Error that gives the cause. The sources are still to be opened.
Workspace loadWorkspace(const std::string& path);

} // namespace ringside
