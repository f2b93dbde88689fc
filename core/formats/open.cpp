#include "core/formats/open.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/formats/parts.h"
#include "core/formats/repeats.h"
#include "core/formats/unrecognised.h"
#include "core/io/storage/listing.h"
#include "core/io/text/shared_json.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <ranges>
#include <unordered_set>
#include <utility>

namespace ringside {
namespace {

struct Attempt {
    std::size_t source = 0;
    Listed listed;
    std::shared_ptr<const Dataset> dataset;
    /// What the user can do about a failure.
    std::vector<Remedy> remedies;
    /// The file's other sheets or tables, until each gets an attempt of its own.
    Datasets further;
};

/// Takes in what can be read only once. Returns false if the path is to be listed.
bool hold(Source& source, const Download& download, const std::stop_token& stop) {
    if (!source.held.empty()) {
        return true;
    }
    const std::string path = source.link.empty() ? source.path : source.link;
    if (isLink(path)) {
        source.link = withoutSecrets(path);
        source.held = fetchLink(path, download, source.problems, stop);
        source.path = source.held.size() == 1 ? source.held.front().path : nameOfLink(path);
        return true;
    }
    if (std::error_code error; path != "-" && !std::filesystem::is_fifo(path, error)) {
        return false;
    }
    source.path = path == "-" ? "standard input" : path;
    try {
        source.held = {fileInMemory(source.path, drainPipe(path, stop))};
    } catch (const Error& error) {
        source.problems.emplace_back(Message::Severity::Error, source.path, 0, error.what());
    }
    return true;
}

std::vector<Listed> listSource(Source& source, const Download& download, const std::stop_token& stop) {
    if (!hold(source, download, stop)) {
        return listPath(source.path, stop);
    }
    std::vector<Listed> files;
    for (const File& file : source.held) {
        std::ranges::move(listFile(file, stop), std::back_inserter(files));
    }
    return files;
}

void read(Attempt& attempt, const Overrides& overrides, SharedJson& sharedJson, const std::stop_token& stop,
          const std::function<void(std::size_t)>& onBlock) {
    throwIfStopped(stop);
    Listed& listed = attempt.listed;
    if (!listed.failure.empty()) {
        return;
    }
    try {
        Input input(listed.file, overrides, stop, listed.named);
        input.sharedJson = &sharedJson;
        // The size of a compressed file says little about that of its text.
        input.onBlock = listed.file.packing().empty() ? onBlock : nullptr;
        for (Dataset& dataset : readAllParts(input)) {
            (attempt.dataset ? attempt.further.emplace_back() : attempt.dataset) =
                std::make_shared<const Dataset>(std::move(dataset));
        }
        if (!attempt.dataset && (listed.named || standsInForData(input))) {
            listed.failure = explainUnrecognised(input);
        }
    } catch (const std::runtime_error& error) {
        listed.failure = error.what();
        attempt.remedies = messageOf(error).remedies;
    }
}

void readAll(std::vector<Attempt>& attempts, const std::vector<Overrides>& factsBySource, const std::stop_token& stop,
             const Progress& progress) {
    // A large file also spreads its own blocks over the cores, so few are read at once.
    constexpr std::uint64_t largeFileBytes = std::uint64_t{2} << 20U;
    constexpr std::size_t mostLargeFilesAtOnce = 8;
    std::vector<Attempt*> inTurn;
    std::vector<Attempt*> large;
    std::vector<Attempt*> small;
    std::size_t allBytes = 0;
    for (Attempt& attempt : attempts) {
        const File& file = attempt.listed.file;
        allBytes += file.size;
        std::vector<Attempt*>& bySize = file.size >= largeFileBytes ? large : small;
        (file.turn > 0 ? inTurn : bySize).push_back(&attempt);
    }
    std::ranges::sort(inTurn, {}, [](const Attempt* attempt) {
        return std::pair(attempt->listed.file.storage, attempt->listed.file.turn);
    });
    SharedJson sharedJson;
    std::atomic<std::size_t> done = 0;
    const auto readOn = [&](std::size_t mostThreads, const std::vector<Attempt*>& some) {
        const auto readOne = [&](std::size_t mine) {
            std::size_t left = some[mine]->listed.file.size;
            // A file may be read more than once, and counts only once.
            const auto advance = [&](std::size_t bytes) {
                bytes = std::min(bytes, left);
                left -= bytes;
                if (progress) {
                    progress(done += bytes, allBytes);
                }
            };
            read(*some[mine], factsBySource[some[mine]->source], sharedJson, stop, std::ref(advance));
            advance(left);
        };
        forEachInParallel(some.size(), readOne, mostThreads);
    };
    readOn(1, inTurn);
    readOn(mostLargeFilesAtOnce, large);
    readOn(small.size(), small);
}

void separateParts(std::vector<Attempt>& attempts) {
    for (std::size_t at = attempts.size(); at-- > 0;) {
        std::vector<Attempt> parts;
        for (const auto& dataset : std::exchange(attempts[at].further, {})) {
            parts.push_back({attempts[at].source, attempts[at].listed, dataset});
        }
        attempts.insert(attempts.begin() + static_cast<std::ptrdiff_t>(at + 1), parts.begin(), parts.end());
    }
}

/// The attempts among which one may repeat another. The baseline and the rest are two such sets.
std::vector<std::vector<const Attempt*>> setsOfAttempts(const std::vector<Attempt>& attempts,
                                                        const std::vector<Source>& sources) {
    std::vector<std::vector<const Attempt*>> sets(2 + sources.size());
    for (const Attempt& attempt : attempts) {
        const Source& source = sources[attempt.source];
        const std::size_t side = source.isBaseline ? 1 : 0;
        sets[source.staysWhole ? 2 + attempt.source : side].push_back(&attempt);
    }
    std::erase_if(sets, [](const auto& set) { return set.empty(); });
    return sets;
}

/// Hands the sources the datasets and problems of one set of attempts.
void distribute(const std::vector<const Attempt*>& set, std::vector<Source>& sources) {
    const auto attempts =
        set | std::views::transform([](const Attempt* attempt) -> const Attempt& { return *attempt; });
    Datasets datasets;
    // A file that fails is no loss where it would only have repeated another.
    std::unordered_set<std::string_view> covered;
    const bool anyFailed =
        std::ranges::any_of(attempts, [](const Attempt& attempt) { return !attempt.listed.failure.empty(); });
    for (const Attempt& attempt : attempts) {
        if (attempt.dataset) {
            datasets.push_back(attempt.dataset);
        }
        if (attempt.dataset && anyFailed) {
            covered.insert(attempt.dataset->repeats.inFiles.begin(), attempt.dataset->repeats.inFiles.end());
            covered.insert(attempt.dataset->repeats.identity);
        }
    }
    dropRepeats(datasets);

    auto kept = datasets.begin();
    for (const auto& [index, listed, found, remedies, further] : attempts) {
        Source& source = sources[index];
        if (const auto dataset = found ? *kept++ : nullptr) {
            std::ranges::copy(dataset->problems.list(dataset->path), std::back_inserter(source.problems));
            source.datasets.push_back(dataset);
        } else if (!listed.failure.empty() && !covered.contains(identityOnDisk(listed.file.path))) {
            source.problems.emplace_back(Message::Severity::Error, listed.file.path, 0, listed.failure, remedies);
        } else {
            ++source.passedOver;
        }
    }
}

void explainEmptySources(const std::vector<Attempt>& attempts, std::vector<Source>& sources) {
    std::vector<bool> explained(sources.size());
    for (const Attempt& attempt : attempts) {
        explained[attempt.source] = explained[attempt.source] || attempt.dataset || !attempt.listed.failure.empty();
    }
    for (std::size_t at = 0; at < sources.size(); ++at) {
        Source& source = sources[at];
        if (!explained[at] && source.problems.empty()) {
            source.problems.emplace_back(
                Message::Severity::Error, source.path, 0,
                fmt::format("the folder has {}, and none in a format that Ringside knows{}",
                            countOf(source.passedOver, "file"),
                            source.passedOver > 0 ? "; open one by itself to see why, or to see its rows" : ""));
        }
    }
}

std::shared_ptr<const Dataset> asPartOf(const Source& source, const std::shared_ptr<const Dataset>& dataset) {
    if (source.name.empty() && !source.isBaseline) {
        return dataset;
    }
    auto marked = std::make_shared<Dataset>(*dataset);
    marked->name = source.name;
    marked->isBaseline = source.isBaseline;
    return marked;
}

Datasets datasetsOfSide(const std::vector<Source>& sources, bool ofBaseline) {
    Datasets datasets;
    for (const Source& source : sources) {
        for (const auto& dataset : source.isBaseline == ofBaseline ? source.datasets : Datasets()) {
            datasets.push_back(asPartOf(source, dataset));
        }
    }
    // Opening has dropped those within a source.
    if (std::ranges::count(sources, ofBaseline, &Source::isBaseline) > 1) {
        dropRepeats(datasets);
    }
    std::erase(datasets, nullptr);
    return datasets;
}

} // namespace

std::vector<Source> openSources(std::vector<Source> sources, const Overrides& overrides, const std::stop_token& stop,
                                const Download& download, const Progress& progress) {
    std::vector<Attempt> attempts;
    std::vector<Overrides> facts(sources.size(), overrides);
    for (std::size_t at = 0; at < sources.size(); ++at) {
        sources[at].datasets.clear();
        sources[at].problems.clear();
        sources[at].passedOver = 0;
        facts[at].insert(facts[at].end(), sources[at].facts.begin(), sources[at].facts.end());
        for (Listed& listed : listSource(sources[at], download, stop)) {
            attempts.push_back({at, std::move(listed)});
        }
    }
    readAll(attempts, facts, stop, progress);
    separateParts(attempts);
    for (const std::vector<const Attempt*>& set : setsOfAttempts(attempts, sources)) {
        distribute(set, sources);
    }
    explainEmptySources(attempts, sources);
    return sources;
}

std::vector<Source> sourcesAt(const Names& paths) {
    std::vector<Source> sources;
    sources.reserve(paths.size());
    for (const std::string& path : paths) {
        sources.push_back({.path = path});
    }
    return sources;
}

Source sourceOfText(const std::string& name, std::string text) {
    return {.path = name, .held = {fileInMemory(name, std::move(text))}};
}

Datasets datasetsOf(const std::vector<Source>& sources) {
    Datasets datasets = datasetsOfSide(sources, true);
    std::ranges::move(datasetsOfSide(sources, false), std::back_inserter(datasets));
    return datasets;
}

Messages problemsOf(const std::vector<Source>& sources) {
    Messages problems;
    for (const Source& source : sources) {
        problems.insert(problems.end(), source.problems.begin(), source.problems.end());
    }
    return problems;
}

} // namespace ringside
