#pragma once

#include "core/read/overrides.h"

#include <stop_token>

namespace ringside {

/// A file or folder that the user opened.
struct Source {
    std::string path;
    Datasets datasets;
    /// Files that could not be opened, and what the datasets report.
    std::vector<Problem> problems;
    /// Files in a folder that no reader recognised, or that only repeat another.
    std::size_t passedOver = 0;
};

/// Opens files, and folders at any depth: one source a path, each measurement once. A bad file becomes a problem and
/// costs only itself. Throws Cancelled when stopped.
std::vector<Source> openPaths(const Names& paths, const Overrides& overrides = {}, const std::stop_token& stop = {});

/// Each measurement once, even where sources that were opened separately overlap.
Datasets datasetsOf(const std::vector<Source>& sources);

std::vector<Problem> problemsOf(const std::vector<Source>& sources);

} // namespace ringside
