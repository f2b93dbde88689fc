#include "core/workspace/source_choice.h"

#include "core/base/error.h"
#include "core/views/views.h"

#include <algorithm>

namespace ringside {

const std::string& addressOf(const Source& source) {
    return source.link.empty() ? source.path : source.link;
}

SourceChoices choicesFor(const View& view, const std::vector<ListedSource>& list) {
    SourceChoices choices;
    for (const ListedSource& listed : list) {
        if (!datasetsFor(view, datasetsOf(shownSources({listed}))).empty()) {
            choices.push_back({addressOf(listed.source), listed.parts, listed.source.isBaseline, listed.baselinePart});
            std::erase_if(choices.back().parts, [&view](const SourcePart& part) {
                return part.kind && part.kind != view.kind && part.kind != view.alsoNeeds;
            });
        }
    }
    return choices;
}

std::vector<Source> chosenSources(const std::vector<ListedSource>& list, const SourceChoices& choices) {
    if (choices.empty()) {
        return shownSources(list);
    }
    std::vector<ListedSource> chosen;
    for (const SourceChoice& choice : choices) {
        const auto listed =
            std::ranges::find(list, choice.address, [](const ListedSource& one) { return addressOf(one.source); });
        if (listed == list.end()) {
            throw Error("this view of the board draws from {}, which is not open", choice.address);
        }
        chosen.push_back({listed->source, true, choice.parts, choice.baselinePart});
        chosen.back().source.isBaseline = choice.isBaseline;
    }
    std::vector<Source> sources = shownSources(chosen);
    for (const Source& source : sources) {
        if (source.datasets.empty()) {
            throw Error("this view of the board draws from {}, which is missing or cannot be read", source.path);
        }
    }
    return sources;
}

} // namespace ringside
