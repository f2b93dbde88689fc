#pragma once

#include "core/formats/overrides.h"
#include "core/io/storage/links.h"

#include <stop_token>

namespace ringside {

/// Something that the user opened: a file, folder, archive, glob, link, pipe or pasted text.
struct Source {
    /// Once it is opened, a link has lost whatever could be a secret.
    std::string path;
    /// What the user calls it, if anything.
    std::string name;
    bool isBaseline = false;
    /// It keeps the files that a source opened with it has too, since it may be shown without that one.
    bool staysWhole = false;
    /// The link that it came from, if that has nothing secret.
    std::string link;
    /// The content of a source that cannot be read from its path again.
    std::vector<File> held;
    /// What the user supplied about this source alone.
    Overrides facts;
    /// `stampOf` its path before it was read, where it is watched.
    std::uint64_t stamp = 0;
    Datasets datasets;
    /// Files that could not be opened, and what the datasets report.
    Messages problems;
    /// Files in a folder that no reader recognised, or that only repeat another.
    std::size_t passedOver = 0;
};

/// Is told, on any thread, how many bytes have been read and how many there are.
using Progress = std::function<void(std::size_t, std::size_t)>;

/// Reads each source afresh from its `held` files, or else from its `path`, where "-" is standard input. Each
/// measurement is kept once. A bad file becomes a problem and costs only itself. Throws Cancelled when stopped.
std::vector<Source> openSources(std::vector<Source> sources, const Overrides& overrides = {},
                                const std::stop_token& stop = {}, const Download& download = {},
                                const Progress& progress = {});

/// Sources that are still to be opened.
std::vector<Source> sourcesAt(const Names& paths);
Source sourceOfText(const std::string& name, std::string text);

/// Each measurement once, even where sources that were opened separately overlap, and with its source's name.
Datasets datasetsOf(const std::vector<Source>& sources);

Messages problemsOf(const std::vector<Source>& sources);

} // namespace ringside
