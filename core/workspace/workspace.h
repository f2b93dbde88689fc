#pragma once

#include "core/workspace/exploration.h"
#include "core/workspace/source_tree.h"

namespace ringside {

struct Workspace {
    std::vector<ListedSource> sources;
    Exploration exploration;
    /// The key of the view or the board in front.
    std::string view;

    /// Forgets its sources but for the baselines, with their facts and every condition that names them, and takes these
    /// instead.
    void replaceSources(const std::vector<Source>& others);
    /// Its baselines become ordinary sources that are not selected. These come first in the list.
    void replaceBaselines(const std::vector<Source>& others);
};

inline constexpr std::string_view workspaceSuffix = ".ringside";

/// Replaces the file whole or not at all. Returns the sources that could not be stored: pasted text, pipes, and links
/// with a query or a password, any of which may hold a secret.
Names saveWorkspace(const Workspace& workspace, const std::string& path);

/// Throws an Error that gives the cause. The sources are still to be opened.
Workspace loadWorkspace(const std::string& path);

// A style in a file of its own, for other workspaces and reports. Both throw an Error that names the file.
void saveStyle(const Style& style, const std::string& path);
Style loadStyle(const std::string& path);

} // namespace ringside
