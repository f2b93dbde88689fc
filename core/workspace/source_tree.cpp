#include "core/workspace/source_tree.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace ringside {

namespace {

bool isAtOrUnder(std::string_view path, std::string_view place) {
    return path.starts_with(place) &&
           (path.size() == place.size() || place.empty() || place.ends_with('/') || path[place.size()] == '/');
}

/// The longest path that holds them all.
std::string sharedPlace(const Datasets& datasets) {
    std::string_view place = datasets.front()->path;
    for (const auto& dataset : datasets) {
        while (!isAtOrUnder(dataset->path, place)) {
            const std::size_t step = place.rfind('/');
            place = place.substr(0, step == std::string_view::npos ? 0 : step);
        }
    }
    return std::string(place);
}

/// Gives the node a child for each entry of the deepest folder that holds all its files.
void addFolders(SourceNode& node) {
    const std::string folder = sharedPlace(node.datasets);
    std::map<Value, Datasets> entries;
    for (const auto& dataset : node.datasets) {
        entries[dataset->path.substr(0, dataset->path.find('/', folder.size() + 1))].push_back(dataset);
    }
    if (entries.size() < 2) {
        return;
    }
    for (auto& [entry, datasets] : entries) {
        const std::string path = datasets.size() == 1 ? entry.text() : sharedPlace(datasets);
        SourceNode& child = node.children.emplace_back(
            SourceNode{path.substr(std::min(folder.empty() ? 0 : folder.size() + 1, path.size())),
                       {datasets.front()->kind, path},
                       std::move(datasets)});
        addFolders(child);
    }
}

/// The fewest nodes that hold all of the node's files but those of `other`.
void addNodesBeside(const SourcePart& other, const SourceNode& node, std::vector<const SourceNode*>& beside) {
    if (std::ranges::none_of(node.datasets, [&other](const auto& dataset) { return other.holds(*dataset); })) {
        beside.push_back(&node);
        return;
    }
    for (const SourceNode& child : node.children) {
        addNodesBeside(other, child, beside);
    }
}

Source partOf(const Source& whole, const SourcePart& part, const Datasets& datasets) {
    Source source{.path = part.path.empty() ? whole.path : part.path,
                  .name = part.path.empty() || whole.name.empty()
                              ? whole.name
                              : whole.name + "/" + std::filesystem::path(part.path).filename().string(),
                  .isBaseline = whole.isBaseline,
                  .link = part.path.empty() ? whole.link : "",
                  .held = whole.held,
                  .facts = whole.facts,
                  .datasets = datasets};
    std::set<std::string_view> ofOtherKinds;
    for (const auto& dataset : part.kind&& part.path.empty() ? whole.datasets : Datasets()) {
        if (!part.holds(*dataset)) {
            ofOtherKinds.insert(dataset->path);
        }
    }
    std::ranges::copy_if(whole.problems, std::back_inserter(source.problems), [&](const Message& problem) {
        return isAtOrUnder(problem.file, part.path) && !ofOtherKinds.contains(problem.file);
    });
    return source;
}

Datasets heldBy(const SourcePart& part, Datasets datasets) {
    std::erase_if(datasets, [&part](const auto& dataset) { return !part.holds(*dataset); });
    return datasets;
}

void addShownPart(const ListedSource& listed, const SourcePart& part, std::vector<Source>& shown) {
    const Source& whole = listed.source;
    Source own = partOf(whole, part, heldBy(part, whole.datasets));
    const Datasets ofBaseline = listed.baselinePart ? heldBy(*listed.baselinePart, own.datasets) : Datasets();
    if (own.datasets.empty()) {
        own.problems.emplace_back(Message::Severity::Error, own.path, 0,
                                  "this part of the source was chosen, and is no longer there");
    }
    if (!listed.baselinePart || ofBaseline.empty() || ofBaseline.size() == own.datasets.size()) {
        own.isBaseline = own.isBaseline || !ofBaseline.empty();
        shown.push_back(std::move(own));
        return;
    }
    shown.emplace_back(partOf(whole, *listed.baselinePart, ofBaseline)).isBaseline = true;
    const SourceNode tree = treeOf(own);
    std::vector<const SourceNode*> beside;
    addNodesBeside(*listed.baselinePart, tree, beside);
    for (const SourceNode* node : beside) {
        shown.push_back(
            partOf(whole, {node->part.kind, node->part.path.empty() ? part.path : node->part.path}, node->datasets));
    }
    // Files that could not be opened belong to no node, and must still be told of.
    std::set<std::string> told;
    for (const Source& source : shown) {
        std::ranges::transform(source.problems, std::inserter(told, told.end()), &Message::withPlace);
    }
    std::ranges::copy_if(own.problems, std::back_inserter(shown.back().problems),
                         [&told](const Message& problem) { return !told.contains(problem.withPlace()); });
}

} // namespace

bool SourcePart::holds(const Dataset& dataset) const {
    return (!kind || kind == dataset.kind) && isAtOrUnder(dataset.path, path);
}

SourceNode treeOf(const Source& source) {
    const std::filesystem::path named = (std::filesystem::path(source.path) / "").parent_path().filename();
    SourceNode root{source.name.empty() ? named.string() : source.name, {}, source.datasets};
    std::map<Kind, Datasets> kinds;
    for (const auto& dataset : source.datasets) {
        kinds[dataset->kind].push_back(dataset);
    }
    if (kinds.size() == 1) {
        addFolders(root);
        return root;
    }
    for (auto& [kind, datasets] : kinds) {
        SourceNode& node =
            root.children.emplace_back(SourceNode{std::string(kindTitle(kind)), {kind}, std::move(datasets)});
        addFolders(node);
    }
    return root;
}

std::vector<Source> shownSources(const std::vector<ListedSource>& list) {
    std::vector<Source> shown;
    for (const ListedSource& listed : list) {
        if (listed.shown && (listed.source.datasets.empty() || (listed.parts.empty() && !listed.baselinePart))) {
            shown.push_back(listed.source);
        } else if (listed.shown) {
            for (const SourcePart& part : listed.parts.empty() ? std::vector<SourcePart>(1) : listed.parts) {
                addShownPart(listed, part, shown);
            }
        }
    }
    return shown;
}

} // namespace ringside
