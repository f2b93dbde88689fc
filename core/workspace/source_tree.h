#pragma once

#include "core/formats/open.h"

namespace ringside {

/// Some of the files of a source: those of one kind, at or under one path.
struct SourcePart {
    bool holds(const Dataset& dataset) const;
    bool operator==(const SourcePart&) const = default;

    /// Nothing for all kinds.
    std::optional<Kind> kind;
    /// Empty for the whole source.
    std::string path;
};

/// A source's files by kind, and then by folder.
struct SourceNode {
    /// A chain of folders that hold nothing else is one node, and has them all in its title.
    std::string title;
    SourcePart part;
    Datasets datasets;
    std::vector<SourceNode> children;
};

/// The root stands for the whole source.
SourceNode treeOf(const Source& source);

/// A source in the window's list, with what the user has chosen of it.
struct ListedSource {
    /// Only its path, link, name, facts and `isBaseline` are stored.
    Source source;
    bool shown = true;
    /// What is shown of it. Empty for all.
    std::vector<SourcePart> parts;
    /// Where only a part of it is the baseline.
    std::optional<SourcePart> baselinePart;
};

/// What the views are to show, with each chosen part as a source of its own. The sources must be open.
std::vector<Source> shownSources(const std::vector<ListedSource>& list);

} // namespace ringside
