#pragma once

#include "app/commands.h"
#include "core/workspace/workspace.h"

namespace ringside {

/// What `table`, `plot` and `report` work on: the paths, or a workspace on its own sources or on the other paths.
struct Inputs {
    /// The names of the boards that are to be drawn, whose sources are opened even if they are not selected.
    using DrawnBoards = std::function<Names(const Workspace&)>;

    /// Those that are selected.
    std::vector<Source> sources;
    /// All that were opened.
    std::vector<ListedSource> list;
    /// Nothing unless a workspace was among the paths.
    std::optional<Workspace> workspace;

    /// Tells their problems. Throws an Error if the workspace cannot be read.
    static Inputs open(const Request& request, const DrawnBoards& drawnBoards = {});

    /// The request's, on top of the workspace's. With no view named, it is of the one that the workspace had in front.
    ViewSpec specFor(const Request& request) const;
};

/// The spec of the request, with its typed edits on top of the style that it names.
ViewSpec withSavedStyle(const Request& request);

bool isWorkspacePath(const std::string& path);

} // namespace ringside
