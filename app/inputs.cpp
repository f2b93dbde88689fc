#include "app/inputs.h"

#include "app/console.h"
#include "cli/wording.h"
#include "core/base/error.h"

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace ringside {
namespace {

Workspace loadNamed(const std::string& path) {
    try {
        return loadWorkspace(path);
    } catch (const Error& error) {
        throw Error("{}: {}", path, error.what()).with(error.remedies());
    }
}

/// Freeing thousands of runs one by one would only delay the exit.
std::vector<Source> keptUntilExit(std::vector<Source> sources) {
    static auto& kept = *new std::vector<Source>;
    kept = sources;
    return sources;
}

void tellWhatNewSourcesLose(const Workspace& workspace, const Names& boards) {
    if (std::ranges::any_of(workspace.sources, [](const auto& entry) { return !entry.source.facts.empty(); })) {
        tell("note: the facts entered in the workspace are of its own sources; give those of the new ones with --set");
    }
    for (const std::string& board : boards) {
        std::map<std::optional<Kind>, SourceChoices> firstOfKind;
        const auto differs = [&](const View& pane) {
            const SourceChoices own = workspace.exploration.sourcesOf(pane);
            return firstOfKind.try_emplace(pane.kind, own).first->second != own;
        };
        if (std::ranges::any_of(workspace.exploration.viewsOfPage(boardKey(board)), differs)) {
            tell(fmt::format("warning: the views of {} had different sources, and now share the new ones",
                             excerpt(board)));
        }
    }
}

/// Opening renames standard input, and takes the secrets out of a link.
void followRenaming(Exploration& exploration, const std::string& before, const std::string& after) {
    for (SourceChoices& choices : std::views::values(exploration.paneSources)) {
        for (SourceChoice& choice : choices) {
            choice.address = choice.address == before ? after : choice.address;
        }
    }
}

} // namespace

bool isWorkspacePath(const std::string& path) {
    std::error_code ignored;
    return path.ends_with(workspaceSuffix) && !isLink(path) && !std::filesystem::is_directory(path, ignored);
}

Inputs Inputs::open(const Request& request, const DrawnBoards& drawnBoards) {
    Names paths = request.paths;
    const auto found = std::ranges::find_if(request.paths, isWorkspacePath);
    if (found == request.paths.end()) {
        Inputs inputs{keptUntilExit(openAndTell(request))};
        for (const Source& source : inputs.sources) {
            inputs.list.push_back({source});
        }
        return inputs;
    }
    if (std::erase_if(paths, isWorkspacePath) > 1) {
        throw Error("only one workspace can be given");
    }
    Workspace workspace = loadNamed(*found);
    const Names boards = drawnBoards ? drawnBoards(workspace) : Names();
    if (!paths.empty()) {
        tellWhatNewSourcesLose(workspace, boards);
        workspace.replaceSources(sourcesAt(paths));
    }
    if (!request.baselines.empty()) {
        workspace.replaceBaselines(sourcesAt(request.baselines));
    }
    std::vector<ListedSource> listed = workspace.sources;
    std::erase_if(listed, [onBoards = workspace.exploration.addressesOn(boards)](const ListedSource& one) {
        return !one.shown && !isOneOf(addressOf(one.source), onBoards);
    });
    std::vector<Source> unopened;
    // Opening puts the typed baselines first again.
    for (const ListedSource& one : listed | std::views::drop(request.baselines.size())) {
        // Last, so that the command line overrules the workspace.
        Overrides& facts = unopened.emplace_back(one.source).facts;
        facts.insert(facts.end(), request.overrides.begin(), request.overrides.end());
    }
    const std::vector<Source> opened = openAndTell(request, unopened);
    for (std::size_t at = 0; at < listed.size(); ++at) {
        followRenaming(workspace.exploration, addressOf(listed[at].source), addressOf(opened.at(at)));
        listed[at].source = opened[at];
    }
    const std::vector<Source> shown = shownSources(listed);
    for (const Source& source : shown) {
        if (source.datasets.empty() && std::ranges::count(opened, source.path, &Source::path) == 0) {
            tell(consoleLine(source.problems.back()));
        }
    }
    return {keptUntilExit(shown), listed, workspace};
}

ViewSpec withSavedStyle(const Request& request) {
    ViewSpec spec = request.spec;
    spec.edits = overlaid({.style = request.savedStyle}, spec.edits);
    return spec;
}

ViewSpec Inputs::specFor(const Request& request) const {
    if (!workspace) {
        return withSavedStyle(request);
    }
    ViewSpec named = withSavedStyle(request);
    const std::optional<View> front = viewOfKey(workspace->view);
    const bool isFront = front && (named.view.empty() || (named.view == front->name && !named.kind));
    if (isFront) {
        named.view = front->name;
        named.kind = front->kind;
    } else if (named.view.empty()) {
        throw Error("the workspace had no view in front; name one, as in: ringside plot heatmap FILE.ringside");
    }
    View view = isFront ? *front : viewFor(datasetsOf(sources), named);
    view.kind = view.kind ? view.kind : named.kind;
    ViewSpec spec = overlaid(workspace->exploration.specOf(view), named);
    spec.kind = named.kind ? named.kind : spec.kind;
    return spec;
}

} // namespace ringside
