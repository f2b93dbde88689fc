#include "core/read/open.h"

#include "core/data/error.h"
#include "core/data/parallel.h"
#include "core/read/formats.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>

namespace ringside {
namespace {

namespace fs = std::filesystem;

/// Smaller files are read side by side; a larger one gets all cores to itself.
constexpr std::uintmax_t largeFileBytes = std::uintmax_t{2} << 20U;

struct File {
    std::size_t source = 0;
    std::string path;
    /// The user named this very file, so is told if it is not recognised.
    bool named = false;
    std::optional<Dataset> dataset;
    std::string failure;
};

std::string identityOf(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::canonical(path, error);
    return error ? path : canonical.string();
}

/// Follows links, but enters each folder once; passes over hidden entries, pipes and devices.
void listFolder(const File& folder, std::set<std::string>& entered, std::vector<File>& files,
                const std::stop_token& stop) {
    throwIfStopped(stop);
    if (!entered.insert(identityOf(folder.path)).second) {
        return;
    }
    std::error_code error;
    std::vector<Value> entries;
    for (fs::directory_iterator entry(folder.path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.')) {
            entries.emplace_back(entry->path().string());
        }
    }
    if (error) {
        files.push_back(
            {.source = folder.source, .path = folder.path, .failure = "cannot list the folder: " + error.message()});
    }
    std::ranges::sort(entries, std::less());
    for (const Value& entry : entries) {
        File file{folder.source, entry.text()};
        if (fs::is_directory(file.path, error)) {
            listFolder(file, entered, files, stop);
        } else if (fs::is_regular_file(file.path, error)) {
            files.push_back(std::move(file));
        }
    }
}

std::vector<File> listFiles(const Names& paths, const std::stop_token& stop) {
    std::vector<File> files;
    for (std::size_t source = 0; source < paths.size(); ++source) {
        File file{source, paths[source], true};
        std::error_code error;
        const fs::file_status status = fs::status(file.path, error);
        if (fs::is_directory(status)) {
            std::set<std::string> entered;
            listFolder(file, entered, files, stop);
            continue;
        }
        if (!fs::is_regular_file(status)) {
            file.failure = error ? "cannot open: " + error.message() : "not a regular file or a folder";
        }
        files.push_back(std::move(file));
    }
    return files;
}

Dataset completed(Dataset dataset, const Input& input) {
    if (dataset.path.empty()) {
        dataset.path = input.path;
    }
    if (dataset.table.rowCount() == 0) {
        const std::vector<Problem> problems = dataset.problems.list({});
        const bool explained = dataset.problems.droppedLines() > 0;
        throw Error("{} with no usable measurements{}", dataset.format,
                    explained ? fmt::format(" (line {}: {})", problems[0].line, problems[0].cause) : "");
    }
    dataset.table.fill("source", dataset.path);
    applyOverrides(input.overrides, dataset);
    dataset.table = canonicalTable(dataset.kind, dataset.table);
    return dataset;
}

void read(File& file, const Overrides& overrides, const std::stop_token& stop) {
    throwIfStopped(stop);
    if (!file.failure.empty()) {
        return;
    }
    try {
        const Input input(file.path, overrides, stop);
        if (std::optional<Dataset> dataset = readAnyFormat(input)) {
            file.dataset = completed(std::move(*dataset), input);
        } else if (file.named) {
            file.failure = explainUnrecognised(input);
        }
    } catch (const std::runtime_error& error) {
        file.failure = error.what();
    }
}

void readAll(std::vector<File>& files, const Overrides& overrides, const std::stop_token& stop) {
    std::vector<File*> small;
    for (File& file : files) {
        std::error_code error;
        if (fs::file_size(file.path, error) >= largeFileBytes) {
            read(file, overrides, stop);
        } else {
            small.push_back(&file);
        }
    }
    std::atomic<std::size_t> next = 0;
    repeatInParallel(small.size(), [&] {
        const std::size_t mine = next++;
        if (mine < small.size()) {
            read(*small[mine], overrides, stop);
        }
        return mine < small.size();
    });
}

std::set<std::string> redundantFiles(const std::vector<File>& files) {
    std::set<std::string> redundant;
    for (const File& file : files) {
        if (file.dataset) {
            std::ranges::transform(file.dataset->repeatedIn, std::inserter(redundant, redundant.end()), identityOf);
        }
    }
    return redundant;
}

} // namespace

std::vector<Source> openPaths(const Names& paths, const Overrides& overrides, const std::stop_token& stop) {
    std::vector<File> files = listFiles(paths, stop);
    readAll(files, overrides, stop);

    std::vector<Source> sources(paths.size());
    std::vector<bool> explained(paths.size());
    std::set<std::string> covered = redundantFiles(files);
    for (File& file : files) {
        Source& source = sources[file.source];
        explained[file.source] = explained[file.source] || file.dataset || !file.failure.empty();
        if (file.dataset && covered.insert(identityOf(file.dataset->path)).second) {
            std::ranges::copy(file.dataset->problems.list(file.dataset->path), std::back_inserter(source.problems));
            source.datasets.push_back(std::make_shared<const Dataset>(std::move(*file.dataset)));
        } else if (!file.failure.empty() && !covered.contains(identityOf(file.path))) {
            source.problems.push_back({Problem::Severity::Error, file.path, 0, file.failure});
        } else {
            ++source.passedOver;
        }
    }
    for (std::size_t at = 0; at < paths.size(); ++at) {
        sources[at].path = paths[at];
        if (!explained[at]) {
            sources[at].problems.push_back({Problem::Severity::Error, paths[at], 0,
                                            fmt::format("the folder has {}, and none in a format that Ringside knows",
                                                        countOf(sources[at].passedOver, "file"))});
        }
    }
    return sources;
}

Datasets datasetsOf(const std::vector<Source>& sources) {
    Datasets datasets;
    std::set<std::string> covered;
    for (const Source& source : sources) {
        for (const auto& dataset : source.datasets) {
            if (covered.insert(dataset->path).second) {
                datasets.push_back(dataset);
            }
        }
    }
    covered.clear();
    for (const auto& dataset : datasets) {
        covered.insert(dataset->repeatedIn.begin(), dataset->repeatedIn.end());
    }
    std::erase_if(datasets, [&covered](const auto& dataset) { return covered.contains(dataset->path); });
    return datasets;
}

std::vector<Problem> problemsOf(const std::vector<Source>& sources) {
    std::vector<Problem> problems;
    for (const Source& source : sources) {
        problems.insert(problems.end(), source.problems.begin(), source.problems.end());
    }
    return problems;
}

} // namespace ringside
